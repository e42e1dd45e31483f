// The Live view: sends the camera's frames to the tracker, draws its marks, and passes on what it sees.
import { CameraFeed } from "./feed.js";
import { SocketChannel } from "./frames.js";
import { drawOverlay } from "./overlay.js";
import { isWaitingForTap, speak } from "./speech.js";

const MAX_FRAME_SIDE = 1280;
const HINT_DELAY_MS = 700; // a hint shows once it has held this long, so that it does not flicker
const RECONNECT_MS = 1000;
const STALLED = "The camera has paused, so no cards are being read. Starting it again…";
const DISCONNECTED = "The connection to ginlens is lost. Trying again… Your hand is kept.";
const INSECURE = "A browser lets only a secure page stream its camera.";
const SECURE_PAGE = `${INSECURE} The secure page warns once that the connection is not private, because
  your own computer made its certificate. Choose “Advanced” or “Show details”, and go on to the page.`;

export class Live {
  static Channel = SocketChannel;

  #feed;
  #channel = null;
  #reconnectTimer = 0;
  #framesSentAt = []; // of those that await their answers
  #recordSent; // what the tracker of this channel has been told of the game
  #advice = { roles: {}, names: {}, words: "" }; // from Python: how to mark the cards, what to say, and the `record`
  #seen = null; // the tracker's answer about the frame on show
  #hint = { words: "", since: 0 };
  #isOn = false;
  // It does nothing itself: any tap lets the page speak.
  #speechButton = Object.assign(document.createElement("button"), {
    type: "button",
    className: "button primary",
    textContent: "Tap for sound",
  });

  // `stage` holds the video and its controls. `send(action, value)` makes a request of Python.
  constructor(stage, send) {
    Object.assign(this, { stage, send, video: stage.querySelector("video") });
    stage.dataset.scriptOwned = "";
    this.#feed = new CameraFeed(this.video, {
      onOpen: (settings) => this.#cameraOpened(settings),
      onFailure: (message) => {
        this.#disconnect();
        this.#showTrouble(message);
      },
      onStall: (isStalled) => this.#showStall(isStalled),
    });
    this.#find("[name=freeze]").after(this.#speechButton);
    this.#find("[name=retry]").onclick = () => this.#feed.open();
    this.#find("[name=freeze]").onclick = () => this.#toggleFreeze();
    this.#find("[name=device]").onchange = (event) => this.#feed.open(event.target.value);
    document.addEventListener("click", () => this.#showSpeechButton());
    navigator.mediaDevices?.addEventListener("devicechange", () => {
      if (this.#isOn && !this.#feed.isOpen) this.#feed.open();
    });
  }

  // Puts the stage into `slot` after a redraw, and starts the camera. With no slot, stops it.
  update(slot, advice) {
    if (!slot) return this.#stop();
    slot.append(this.stage);
    if (advice.words !== this.#advice.words) speak(advice.words);
    this.#advice = advice;
    this.#showSpeechButton();
    if (!window.isSecureContext) return this.#offerSecurePage(slot.dataset.securePort);
    if (this.#seen) this.#drawMarks();
    if (this.#isOn) return;
    this.#isOn = true;
    this.#feed.open();
  }

  #find(selector) {
    return this.stage.querySelector(selector);
  }

  #stop() {
    if (!this.#isOn) return;
    this.#isOn = false;
    this.#feed.close();
    this.#disconnect();
    this.#advice = { ...this.#advice, words: "" };
    speak("");
  }

  #offerSecurePage(port) {
    this.#showTrouble(port ? SECURE_PAGE : `${INSECURE} Start ginlens with --phone, or take a photo instead.`);
    const href = `https://${location.hostname}:${port}/${location.search}#live`;
    Object.assign(this.#find("a"), { hidden: !port, href });
    for (const part of ["[name=retry]", ".screen", ".turn"]) this.#find(part).hidden = true;
  }

  async #cameraOpened({ facingMode, deviceId: current }) {
    this.video.classList.toggle("mirrored", facingMode !== "environment");
    this.#labelFreezeButton();
    this.#showTrouble(null);
    this.#connect();
    const cameras = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "videoinput");
    const options = cameras.map(
      ({ label, deviceId }, n) => new Option(label || `Camera ${n + 1}`, deviceId, false, deviceId === current),
    );
    this.#find("[name=device]").replaceChildren(...options);
    this.#find("[name=device]").hidden = cameras.length < 2;
  }

  #connect() {
    this.#disconnect();
    this.#channel = new Live.Channel({
      onReady: () => {
        this.#showTrouble(null);
        this.#sendNextFrame();
      },
      onAnswer: (seen) => this.#receive(seen),
      onLost: () => {
        this.#disconnect();
        this.#showTrouble(DISCONNECTED);
        this.#reconnectTimer = setTimeout(() => this.#connect(), RECONNECT_MS);
      },
    });
  }

  #disconnect() {
    clearTimeout(this.#reconnectTimer);
    this.#feed.nextFrame(null);
    this.#channel?.close();
    this.#channel = null;
    this.#framesSentAt = [];
    this.#recordSent = undefined;
    this.#clearMarks();
  }

  #sendNextFrame() {
    this.#feed.nextFrame(() => {
      const { videoWidth, videoHeight } = this.video;
      const scale = Math.min(1, MAX_FRAME_SIDE / Math.max(videoWidth, videoHeight));
      const { record } = this.#advice;
      if (typeof record === "string" && record !== this.#recordSent) this.#channel.tell((this.#recordSent = record));
      this.#framesSentAt.push(performance.now());
      this.#channel.send(this.video, Math.round(videoWidth * scale), Math.round(videoHeight * scale));
      if (this.#framesSentAt.length < this.#channel.framesAtOnce) this.#sendNextFrame();
    });
  }

  #receive(seen) {
    const start = this.#framesSentAt.shift();
    this.#sendNextFrame();
    if (seen.error) return;
    if (seen.steady) this.send("steady", seen.steady);
    if (this.#feed.isFrozen || this.#feed.isStalled) return;
    this.#seen = seen;
    this.#drawMarks();
    this.#updateHint(seen.hint);
    performance.measure("ginlens frame", { start }); // for the benchmarks
    performance.clearMeasures("ginlens frame");
  }

  #drawMarks() {
    drawOverlay(this.#find("canvas"), this.#seen, this.#advice, this.video.classList.contains("mirrored"));
  }

  #clearMarks() {
    this.#seen = null;
    this.#find("canvas").width = 0;
  }

  #updateHint(words) {
    if (words !== this.#hint.words) this.#hint = { words, since: performance.now() };
    if (performance.now() - this.#hint.since >= (words ? HINT_DELAY_MS : HINT_DELAY_MS / 3)) this.#showHint(words);
  }

  #showHint(words) {
    const hint = this.#find(".live-hint");
    if (hint.textContent !== words) Object.assign(hint, { hidden: !words, textContent: words });
  }

  #showStall(isStalled) {
    this.#clearMarks();
    this.video.style.opacity = isStalled ? 0.3 : "";
    this.#find(".live-hint").setAttribute("role", isStalled ? "alert" : "none");
    this.#showHint(isStalled ? STALLED : "");
    this.#find("[name=freeze]").disabled = isStalled;
  }

  #toggleFreeze() {
    this.#feed.isFrozen = !this.#feed.isFrozen;
    this.#labelFreezeButton();
    if (this.#feed.isFrozen && this.#seen) this.send("freeze", this.#seen.so_far);
  }

  #labelFreezeButton() {
    this.#find("[name=freeze]").textContent = this.#feed.isFrozen ? "Go live" : "Freeze";
  }

  #showSpeechButton() {
    this.#speechButton.hidden = !isWaitingForTap();
  }

  #showTrouble(message) {
    this.#find(".trouble").hidden = !message;
    this.#find(".trouble p").textContent = message ?? "";
  }
}
