// The browser's storage, which every tab shares, and this tab's own. Python says what to write.
const ARCHIVE = ["ginlens.kept.", "ginlens.aside."];
const CARRIED = "#carry=";
export const UNDO_KEY = "ginlens-undo";

const isOurs = (key) => key === "ginlens" || key.startsWith("ginlens.");
const isArchived = (key) => ARCHIVE.some((prefix) => key.startsWith(prefix));

// One of the two storages. What it refuses is held in memory, so that the page still works.
class Shelf {
  #name;
  #unsaved = new Map();

  constructor(name) {
    this.#name = name;
  }

  get isSaved() {
    return !this.#unsaved.size;
  }

  get(key) {
    if (this.#unsaved.has(key)) return this.#unsaved.get(key);
    return this.#tried((storage) => storage.getItem(key)) ?? null;
  }

  // In order. Once one has failed the rest wait too, so nothing is replaced before its copy is safe.
  write(changes) {
    for (const [key, text] of Object.entries(changes)) {
      this.#unsaved.delete(key);
      this.#unsaved.set(key, text);
    }
    const inOrder = [...this.#unsaved].sort(([a, x], [b, y]) => rank(a, x) - rank(b, y));
    for (const [key, text] of inOrder) {
      const write = (storage) => (text === null ? storage.removeItem(key) : storage.setItem(key, text)) ?? true;
      if (!this.#tried(write)) return;
      this.#unsaved.delete(key);
    }
  }

  read(wanted = () => true) {
    const keys = [...(this.#tried(Object.keys) ?? []), ...this.#unsaved.keys()].filter(isOurs).filter(wanted);
    return Object.fromEntries(keys.sort().map((key) => [key, this.get(key)]).filter(([, text]) => text !== null));
  }

  #tried(use) {
    try {
      return use(window[this.#name]);
    } catch {
      return undefined;
    }
  }
}

// Copies are written first, and removals come last.
const rank = (key, text) => (text === null ? 2 : Number(!isArchived(key)));

export const shared = new Shelf("localStorage");
export const own = new Shelf("sessionStorage");

export const withoutArchive = (texts) => Object.fromEntries(Object.entries(texts).filter(([key]) => !isArchived(key)));
export const sharedNow = (withArchive) => shared.read((key) => withArchive || !isArchived(key));

// Whether another tab has written, since `sent` was read, to something that is about to change.
export function clashes(changes, sent) {
  return Object.keys(changes).some((key) => !isArchived(key) && shared.get(key) !== (sent[key] ?? null));
}

// The secure page has storage of its own, so the link to it carries the game and the lessons.
export function linkEnding() {
  const carried = { ginlens: "export", version: 1, saved: sharedNow(false) };
  return location.search + CARRIED + encodeURIComponent(JSON.stringify(carried));
}

export function takeCarried() {
  if (!location.hash.startsWith(CARRIED)) return null;
  const carried = location.hash.slice(CARRIED.length);
  history.replaceState(null, "", location.pathname + location.search);
  try {
    return decodeURIComponent(carried);
  } catch {
    return "{"; // cut short, as Python will say
  }
}
