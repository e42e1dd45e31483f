// Sends Live's frames to the computer's tracker over a socket. A host that has no
// server puts another class with this constructor and these methods in its place, as `Live.Channel`.
const ANSWER_TIMEOUT_MS = 4000;

export class SocketChannel {
  framesAtOnce = 2; // so that one is encoded while the other is read
  #socket = new WebSocket(`${location.origin.replace("http", "ws")}/live`);
  #frame = document.createElement("canvas");
  #timers = []; // one for each frame that awaits its answer

  // Connects to a new tracker. `onReady` is called when it can take a frame, `onAnswer` with what it
  // saw in each, and `onLost` if the connection ends or an answer does not come.
  constructor({ onReady, onAnswer, onLost }) {
    this.onLost = onLost;
    const onmessage = (message) => {
      clearTimeout(this.#timers.shift());
      onAnswer(JSON.parse(message.data));
    };
    Object.assign(this.#socket, { onopen: onReady, onmessage, onclose: onLost });
  }

  // Tells the tracker the game's record. There is no answer.
  tell(record) {
    this.#socket.send(record);
  }

  // Sends the video's current frame, scaled to this size.
  send(video, width, height) {
    const frame = this.#frame;
    if (frame.width !== width || frame.height !== height) Object.assign(frame, { width, height });
    frame.getContext("2d", { willReadFrequently: true, alpha: false }).drawImage(video, 0, 0, width, height);
    // toBlob waits for an idle moment, which a playing video may not leave it.
    const jpeg = atob(frame.toDataURL("image/jpeg", 0.8).split(",")[1]);
    const bytes = new Uint8Array(jpeg.length);
    for (let n = 0; n < jpeg.length; n++) bytes[n] = jpeg.charCodeAt(n);
    this.#socket.send(bytes);
    this.#timers.push(setTimeout(this.onLost, ANSWER_TIMEOUT_MS));
  }

  // Disconnects. No handler is called afterwards.
  close() {
    this.#timers.forEach(clearTimeout);
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
  }
}
