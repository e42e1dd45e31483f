// Sends requests to Python one at a time. A phone may drop the socket while its camera app is
// open, so a request is sent again until it is answered.
export class Link {
  #waiting = [];
  #current = null;
  #timer = 0;
  #isHeld = false;
  #held = null;

  // `storedFor` gives what to send with a request; `transmit` is set by whoever holds the live socket.
  constructor(storedFor, onResponse, onDelay) {
    Object.assign(this, { storedFor, onResponse, onDelay, transmit: null });
  }

  get isIdle() {
    return !this.#current && !this.#waiting.length;
  }

  has({ action, value }) {
    const isSame = (other) => other?.action === action && JSON.stringify(other.value) === JSON.stringify(value);
    return [this.#current, ...this.#waiting].some(isSame);
  }

  send(request) {
    this.#waiting.push(request);
    this.#next();
  }

  // A redraw between a press and its release would swallow the click.
  holdWhilePressed(press) {
    if (press.target.matches("select")) return; // its menu keeps the release to itself
    const done = new AbortController();
    const release = () => {
      done.abort();
      setTimeout(() => {
        this.#isHeld = false;
        this.receive(this.#held);
      }, 30);
    };
    this.#isHeld = true;
    for (const type of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
      window.addEventListener(type, release, { signal: done.signal });
    }
  }

  receive(response) {
    const request = this.#current;
    if (!request || response?.id !== request.id) return;
    clearTimeout(this.#timer);
    this.#held = this.#isHeld ? response : null;
    if (this.#isHeld) return;
    this.#current = null;
    this.onResponse(response, request);
    this.#next();
  }

  #next() {
    if (this.#current || !this.#waiting.length) return;
    const request = this.#waiting.shift();
    request.id = `${Date.now()}-${Math.random().toString(36).slice(2)}`;
    Object.assign(request, this.storedFor(request));
    this.#current = request;
    this.#attempt(["photo", "think-harder"].includes(request.action) ? 6000 : 3000);
  }

  #attempt(patience) {
    this.transmit(this.#current);
    this.#timer = setTimeout(() => {
      this.onDelay();
      this.#attempt(Math.min(patience * 1.5, 20000));
    }, patience);
  }
}
