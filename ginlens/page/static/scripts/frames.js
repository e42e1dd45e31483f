// The way to the tracker: one frame at a time, and its answer. A host that has no server puts
// another class with this constructor and these methods in its place, as `Live.Channel`.
const PATIENCE = 4000;

export class SocketChannel {
  #socket = new WebSocket(`${location.origin.replace("http", "ws")}/live`);
  #frame = document.createElement("canvas");
  #timer = 0;

  // Each channel has a tracker of its own. `onReady` asks for the first frame.
  constructor({ onReady, onAnswer, onLost }) {
    this.onLost = onLost;
    const onmessage = (message) => {
      clearTimeout(this.#timer);
      onAnswer(JSON.parse(message.data));
    };
    Object.assign(this.#socket, { onopen: onReady, onmessage, onclose: onLost });
  }

  send(video, width, height) {
    const frame = this.#frame;
    if (frame.width !== width || frame.height !== height) Object.assign(frame, { width, height });
    frame.getContext("2d", { willReadFrequently: true, alpha: false }).drawImage(video, 0, 0, width, height);
    // toBlob waits for an idle moment, which a playing video may not leave it.
    const jpeg = atob(frame.toDataURL("image/jpeg", 0.8).split(",")[1]);
    const bytes = new Uint8Array(jpeg.length);
    for (let n = 0; n < jpeg.length; n++) bytes[n] = jpeg.charCodeAt(n);
    this.#socket.send(bytes);
    this.#timer = setTimeout(this.onLost, PATIENCE);
  }

  close() {
    clearTimeout(this.#timer);
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
  }
}
