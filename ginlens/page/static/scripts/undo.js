// Undo and Redo for the game at the table. A step holds what was stored before a tap, and after it.
import { own, shared, UNDO_KEY } from "./storage.js";

const VERSION = 1;
const DEPTH = 40;

const isUndone = (key) => key === "ginlens.match" || key.startsWith("ginlens.kept.");

export class Undo {
  #steps = { undo: [], redo: [] };

  constructor() {
    try {
      const { version, undo, redo } = JSON.parse(own.get(UNDO_KEY));
      if (version === VERSION) this.#steps = { undo: [...undo], redo: [...redo] };
    } catch {
      // This tab has nothing to undo yet.
    }
  }

  // To be called before `changes` are written.
  note({ words, ...views }, changes) {
    const keys = Object.keys(changes).filter((key) => isUndone(key) && changes[key] !== shared.get(key));
    if (!keys.length) return;
    const texts = (of) => Object.fromEntries(keys.map((key) => [key, of(key)]));
    const step = { words, views, from: texts((key) => changes[key]), to: texts((key) => shared.get(key)) };
    this.#steps = { undo: [...this.#steps.undo, step].slice(-DEPTH), redo: [] };
    this.#save();
  }

  // What "undo" or "redo" would do. There is nothing, once another tab has moved the game on.
  next(way) {
    const step = this.#steps[way].at(-1);
    return step && Object.entries(step.from).every(([key, text]) => shared.get(key) === text) ? step : null;
  }

  go(way) {
    if (!this.next(way)) return;
    const { words, views, from, to } = this.#steps[way].pop();
    this.#steps[way === "undo" ? "redo" : "undo"].push({ words, views: { from: views.to, to: views.from }, from: to, to: from });
    own.write(views.to);
    shared.write(to);
    this.#save();
  }

  #save() {
    own.write({ [UNDO_KEY]: JSON.stringify({ version: VERSION, ...this.#steps }) });
  }
}
