// Keeps the site on the device. Each release has a cache of its own, and service-worker.js opens
// whichever page has been put in front. So a release comes into use in one step, and only whole.
import { fetched, HOME, MissingError, RELEASE } from "./files.js";

const PREFIX = `ginlens ${HOME.pathname} `; // other sites may share the origin
const FRONT = `${PREFIX}front`; // as in service-worker.js
const [IN_FRONT, WAITING] = ["in-front", "waiting"].map((note) => new URL(note, HOME));
const TYPES = {
  js: "text/javascript",
  txt: "text/plain; charset=utf-8",
  webmanifest: "application/manifest+json",
  svg: "image/svg+xml",
  png: "image/png",
  jpg: "image/jpeg",
};
const AT_ONCE = 6;

const listOf = (release) => new URL(`${release}/files.json`, HOME);
const noted = async (note) => (await caches.match(note, { cacheName: FRONT }))?.text();
const keptList = async (release) => (await caches.match(listOf(release), { cacheName: PREFIX + release }))?.json();
const using = (release, use) => navigator.locks.request(PREFIX + release, { mode: "shared" }, use);

// Resolves once the release that is running will open without a network.
export async function keepThisRelease(onProgress) {
  using(RELEASE, () => new Promise(() => {}));
  const { serviceWorker } = navigator;
  const wasServing = Boolean((await serviceWorker.getRegistration(HOME))?.active?.scriptURL.startsWith(HOME.href));
  const claimed = wasServing || new Promise((resolve) => serviceWorker.addEventListener("controllerchange", resolve));
  if (!wasServing) await serviceWorker.register(new URL("service-worker.js", HOME));
  await keep(RELEASE, onProgress);
  if ((await noted(IN_FRONT)) !== RELEASE) await putInFront(RELEASE);
  await Promise.race([claimed, new Promise((resolve) => setTimeout(resolve, 3000))]);
}

// Another release that is all here, if there is one.
export async function waitingRelease() {
  const release = await noted(WAITING);
  return release && release !== RELEASE && (await keptList(release)) ? release : null;
}

export async function fetchUpdate() {
  const { release } = await (await fetched(new URL("release.json", HOME), { cache: "no-store" })).json();
  // A release waits from before it is whole, so that what has arrived of it is not dropped.
  await (await caches.open(FRONT)).put(WAITING, new Response(release));
  await using(release, () => keep(release));
}

export async function putInFront(release) {
  const page = await caches.match(new URL(`${release}/page.txt`, HOME), { cacheName: PREFIX + release });
  const front = await caches.open(FRONT);
  await front.put(HOME, new Response(await page.blob(), { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  await front.put(IN_FRONT, new Response(release));
  if ((await noted(WAITING)) !== release) await front.delete(WAITING);
}

// The list of files goes in last, and so marks a cache as whole. An interrupted download goes on later.
async function keep(release, onProgress) {
  if (await keptList(release)) return;
  const list = await (await fetched(listOf(release), { cache: "no-store" })).json();
  const [cache, earlier] = await Promise.all([caches.open(PREFIX + release), keptList(RELEASE)]);
  const total = list.files.reduce((sum, { size }) => sum + size, 0);
  const left = [...list.files].sort((a, b) => a.size - b.size);
  let done = 0;
  const count = (bytes) => {
    done += bytes;
    onProgress?.(done / total);
  };
  const work = async () => {
    for (let file; (file = left.pop()); ) {
      const address = new URL(file.path, HOME);
      const twin = earlier?.files.find(({ sha256 }) => sha256 === file.sha256);
      const had = (await cache.match(address)) ?? (twin && (await caches.match(new URL(twin.path, HOME), { cacheName: PREFIX + RELEASE })));
      const content = await checked(had ?? (await fetched(address, { cache: "no-store" })), file, count);
      const type = TYPES[file.path.split(".").at(-1)] ?? "application/octet-stream";
      await cache.put(address, new Response(content, { headers: { "Content-Type": type } }));
    }
  };
  const workers = Array.from({ length: AT_ONCE }, work);
  await Promise.all(workers).finally(() => {
    left.splice(0);
    return Promise.allSettled(workers); // what is on its way is kept for the next try
  });
  await cache.put(listOf(release), new Response(JSON.stringify(list)));
}

async function checked(response, { path, sha256 }, count) {
  const [reader, parts] = [response.body.getReader(), []];
  const next = () => reader.read().catch(() => ({})); // a cut file is caught by its digest
  for (let part; (part = (await next()).value); count(part.length)) parts.push(part);
  const content = await new Blob(parts).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  const found = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (found !== sha256) throw new MissingError(`${path} arrived damaged`);
  return content;
}

// Another tab may still be running an old release, or fetching a new one.
export async function dropUnused() {
  const wanted = [FRONT, ...(await Promise.all([IN_FRONT, WAITING].map(noted))).map((release) => PREFIX + release)];
  for (const name of await caches.keys()) {
    if (!name.startsWith(PREFIX) || wanted.includes(name)) continue;
    await navigator.locks.request(name, { ifAvailable: true }, (lock) => lock && caches.delete(name));
  }
}
