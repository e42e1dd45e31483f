// Sends requests to Python one at a time. A phone may drop the socket while its camera app is
// open, so a request is sent again until it is answered.
class Link {
  #waiting = [];
  #current = null;
  #timer = 0;

  // `stateNow` gives the state to send; `transmit` is set by whoever holds the live socket.
  constructor(stateNow, onResponse, onDelay) {
    Object.assign(this, { stateNow, onResponse, onDelay, transmit: null });
  }

  send(action, value, state) {
    this.#waiting.push({ action, value, state });
    this.#next();
  }

  receive(response) {
    const request = this.#current;
    if (!request || response?.id !== request.id) return;
    clearTimeout(this.#timer);
    this.#current = null;
    this.onResponse(response, request);
    this.#next();
  }

  #next() {
    if (this.#current || !this.#waiting.length) return;
    const request = this.#waiting.shift();
    request.id = `${Date.now()}-${Math.random().toString(36).slice(2)}`;
    request.state ??= this.stateNow();
    this.#current = request;
    this.#attempt(request.action === "photo" ? 6000 : 3000);
  }

  #attempt(patience) {
    this.transmit(this.#current);
    this.#timer = setTimeout(() => {
      this.onDelay();
      this.#attempt(Math.min(patience * 1.5, 20000));
    }, patience);
  }
}
