// Starts the site: the page at once, Python as soon as its files are here, and then any update.
import { Live } from "../../../page/static/scripts/live.js";
import { Page } from "../../../page/static/scripts/page.js";
import { RELEASE } from "./files.js";
import { channelTo } from "./frames.js";
import { askForLastingStorage, offerHomeScreen } from "./home-screen.js";
import { isMidGame, lastScreen, noteVisit } from "./last-visit.js";
import { Python } from "./python.js";
import { dropUnused, fetchUpdate, keepThisRelease, putInFront, waitingRelease } from "./releases.js";

const NOT_FETCHED = "ginlens could not be fetched. Check the connection: what you have saved is safe.";
const NOT_RUN = "This browser could not start ginlens. Update it, close other tabs, or try another browser.";
const NOT_KEPT = { QuotaExceededError: "there is no room to keep it", MissingError: "not all of it arrived" };

const app = document.querySelector(".app");
const [view, strip, keeping] = [".view", ".site-strip", ".site-keeping"].map((part) => document.querySelector(part));
let update; // a release, or null
let isPutOff = false;

// `share` is how much is done. `buttons` has an action for each label.
function announce(words, { share = null, buttons = {} } = {}) {
  const [text, progress, choices] = strip.children;
  strip.hidden = !words;
  if (text.textContent !== words) text.textContent = words; // spoken once
  Object.assign(progress, { hidden: share === null, value: share ?? 0 });
  const made = Object.entries(buttons).map(([textContent, onclick]) =>
    Object.assign(document.createElement("button"), { type: "button", textContent, onclick }),
  );
  choices.replaceChildren(...made);
}

async function takeUpdate(release) {
  await putInFront(release);
  location.reload();
  await new Promise(() => {});
}

function offerUpdate() {
  if (update === undefined) return; // not looked for yet
  keeping.textContent = `It works offline. ${update && isMidGame() ? "An update is waiting for the end of this game." : ""}`;
  if (!update || isMidGame() || isPutOff) return announce("");
  const putOff = () => {
    isPutOff = true;
    announce("");
  };
  const take = () => (isMidGame() ? offerUpdate() : takeUpdate(update)); // another tab may have begun one
  announce("A new version is ready.", { buttons: { Update: take, Later: putOff } });
}

async function lookForUpdate() {
  if (document.hidden) return;
  await fetchUpdate().catch(() => {}); // offline, or half published: it is tried again later
  update = await waitingRelease();
  offerUpdate();
  await dropUnused();
}

async function keepOffline() {
  const waiting = await waitingRelease();
  if (waiting && !isMidGame()) await takeUpdate(waiting);
  await keepThisRelease((share) => announce("Fetching ginlens, once…", { share }));
}

async function whetherKept() {
  try {
    await keepOffline();
    keeping.textContent = "It works offline.";
    return true;
  } catch (error) {
    const cause = isSecureContext ? (NOT_KEPT[error.name] ?? "this browser does not allow it") : "its address is not HTTPS";
    keeping.textContent = `It will not open offline, as ${cause}.`;
    return false;
  } finally {
    announce("Starting…", { share: 0.1 });
  }
}

// A game's last screen cannot take taps, as it may be out of date. The first screen queues them.
function showLastScreen() {
  const html = lastScreen(RELEASE);
  if (!html) return;
  view.innerHTML = html;
  view.querySelector(".photo")?.remove();
  view.inert = true;
}

function onAnswer(response) {
  view.inert = false;
  setTimeout(() => {
    noteVisit(response, RELEASE);
    offerUpdate();
  });
}

async function start() {
  showLastScreen();
  offerHomeScreen();
  askForLastingStorage();
  const isKept = whetherKept();
  const python = new Python(isKept, { onAnswer, onProgress: (share) => announce("Starting…", { share }) });
  Live.Channel = channelTo(python);
  window.ginlensPage = new Page(python);
  window.ginlensPage.attach(app);
  try {
    await python.ready();
  } catch (error) {
    const words = /MissingError|TypeError/.test(error.name) ? NOT_FETCHED : `${NOT_RUN} (${error.name})`;
    announce(words, { buttons: { "Try again": () => location.reload() } });
    view.inert = true;
    setTimeout(() => window.ginlensPage.notices.say(null), 100); // of the requests that were waiting
    if (!(await isKept)) return;
    await fetchUpdate().catch(() => {}); // a release that cannot start holds no game back
    const mended = await waitingRelease();
    return mended && takeUpdate(mended);
  }
  python.onProgress = null; // if it has to start again, the tap that waits for it says so
  announce("");
  performance.mark("ginlens ready"); // for the tests
  if (!(await isKept)) return;
  lookForUpdate();
  document.addEventListener("visibilitychange", lookForUpdate);
  window.addEventListener("online", lookForUpdate);
}

if (!window.ginlensLacks) start(); // see check.js
