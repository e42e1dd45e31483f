// Serves what releases.js has kept. It is the same for every release, and chooses none itself.
const HOME = new URL(self.registration.scope);
const FRONT = `ginlens ${HOME.pathname} front`;

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || (request.cache === "no-store" && request.mode !== "navigate")) return;
  const isPage = [HOME.pathname, `${HOME.pathname}index.html`].includes(new URL(request.url).pathname);
  const kept = isPage ? caches.match(HOME, { cacheName: FRONT }) : caches.match(request.url);
  event.respondWith(kept.catch(() => null).then((response) => response ?? fetch(request)));
});
