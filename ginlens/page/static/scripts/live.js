// The live view: the camera, and its frames to the tracker. What that reports goes to Python unread.
import { openCamera, stopTracks } from "./camera.js";
import { SocketChannel } from "./frames.js";
import { drawOverlay } from "./overlay.js";
import { linkEnding } from "./storage.js";

const LONGEST_FRAME_SIDE = 1280;
const FRAME_TIME = 1000 / 30; // a camera has no new picture sooner
const HINT_DELAY = 700;
const INSECURE = "A browser lets only a secure page stream its camera.";
const SECURE_PAGE = `${INSECURE} The secure page warns once that the connection is not private, because
  your own computer made its certificate. Choose “Advanced” or “Show details”, and go on to the page.`;

export class Live {
  static Channel = SocketChannel;

  #stream = null;
  #channel = null;
  #timer = 0;
  #attempt = 0; // grows whenever the camera is stopped, so that a late answer is ignored
  #told = { roles: {}, names: {}, words: "" };
  #hint = { words: "", since: 0 };
  #seen = null; // the tracker's answer about the frame on show
  #frozen = false;
  #isOn = false;

  constructor(stage, send) {
    Object.assign(this, { stage, send, video: stage.querySelector("video") });
    this.find("[name=retry]").onclick = () => this.#openCamera();
    this.find("[name=freeze]").onclick = () => this.#freeze(!this.#frozen);
    this.find("[name=device]").onchange = (event) => this.#openCamera(event.target.value);
    navigator.mediaDevices?.addEventListener?.("devicechange", () => {
      if (this.#isOn && !this.#stream) this.#openCamera();
    });
  }

  find(selector) {
    return this.stage.querySelector(selector);
  }

  // Called after each redraw, with the place for the picture if this is the live view.
  update(slot, told) {
    if (!slot) return this.#stop();
    slot.append(this.stage);
    if (told.words && told.words !== this.#told.words) speak(told.words);
    this.#told = told;
    if (!window.isSecureContext) return this.#offerSecurePage(slot.dataset.securePort);
    if (this.#seen) this.#draw();
    if (this.#isOn) return;
    this.#isOn = true;
    this.#openCamera();
  }

  #offerSecurePage(port) {
    this.#trouble(port ? SECURE_PAGE : `${INSECURE} Start ginlens with --phone, or take a photo instead.`);
    const href = `https://${location.hostname}:${port}/${linkEnding()}`;
    Object.assign(this.find("a"), { hidden: !port, href });
    for (const part of ["[name=retry]", ".screen", ".turn"]) this.find(part).hidden = true;
  }

  async #openCamera(deviceId) {
    this.#closeCamera();
    const attempt = this.#attempt;
    try {
      const stream = await openCamera(1280, 720, deviceId);
      if (attempt !== this.#attempt) return stopTracks(stream);
      this.#stream = this.video.srcObject = stream;
    } catch (error) {
      return this.#trouble(error.message);
    }
    const [track] = this.#stream.getVideoTracks();
    track.onended = () => {
      this.#closeCamera();
      this.#trouble("The camera has stopped: plug it in again. Your hand is kept.");
    };
    this.video.classList.toggle("mirrored", track.getSettings().facingMode !== "environment");
    this.#trouble(null);
    this.#freeze(false);
    this.#connect();
    this.#listCameras(track.getSettings().deviceId);
  }

  async #listCameras(current) {
    const cameras = (await navigator.mediaDevices.enumerateDevices()).filter((d) => d.kind === "videoinput");
    const options = cameras.map(
      ({ label, deviceId }, n) => new Option(label || `Camera ${n + 1}`, deviceId, false, deviceId === current),
    );
    this.find("[name=device]").replaceChildren(...options);
    this.find("[name=device]").hidden = cameras.length < 2;
  }

  #closeCamera() {
    this.#attempt++;
    this.#disconnect();
    if (this.#stream) stopTracks(this.#stream);
    this.#stream = this.#seen = null;
    this.find("canvas").width = 0;
  }

  #stop() {
    this.#isOn = false;
    this.#closeCamera();
    this.#told = { ...this.#told, words: "" };
  }

  #connect() {
    this.#disconnect();
    this.#channel = new Live.Channel({
      onReady: () => {
        this.#trouble(null);
        this.#sendFrame();
      },
      onAnswer: (seen) => this.#receive(seen),
      onLost: () => this.#reconnect(),
    });
  }

  #disconnect() {
    clearTimeout(this.#timer);
    this.#channel?.close();
    this.#channel = null;
  }

  #reconnect() {
    this.#disconnect();
    this.#trouble("The connection to ginlens is lost. Trying again… Your hand is kept.");
    this.#timer = setTimeout(() => this.#connect(), 1000);
  }

  #sendFrame() {
    const { video } = this;
    clearTimeout(this.#timer);
    if (this.#frozen || document.hidden || video.readyState < video.HAVE_CURRENT_DATA) {
      this.#timer = setTimeout(() => this.#sendFrame(), 100);
      return;
    }
    const scale = Math.min(1, LONGEST_FRAME_SIDE / Math.max(video.videoWidth, video.videoHeight));
    const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
    this.takenAt = performance.now();
    this.#channel.send(video, width, height);
  }

  #receive(seen) {
    const { takenAt } = this;
    const wait = takenAt + FRAME_TIME - performance.now();
    if (wait > 0) this.#timer = setTimeout(() => this.#sendFrame(), wait);
    else this.#sendFrame();
    if (seen.error) return;
    if (seen.steady) this.send("steady", seen.steady);
    if (this.#frozen) return;
    this.#seen = seen;
    this.#draw();
    this.#showHint(seen.hint);
    performance.measure("ginlens frame", { start: takenAt }); // for benchmarks/live.py
    performance.clearMeasures("ginlens frame");
  }

  #draw() {
    drawOverlay(this.find("canvas"), this.#seen, this.#told, this.video.classList.contains("mirrored"));
  }

  #showHint(words) {
    if (words !== this.#hint.words) this.#hint = { words, since: performance.now() };
    if (performance.now() - this.#hint.since < (words ? HINT_DELAY : HINT_DELAY / 3)) return;
    const hint = this.find(".live-hint");
    if (hint.textContent !== words) Object.assign(hint, { hidden: !words, textContent: words });
  }

  #freeze(frozen) {
    this.#frozen = frozen;
    this.find("[name=freeze]").textContent = frozen ? "Go live" : "Freeze";
    if (!frozen) return this.video.play().catch(() => {});
    this.video.pause();
    if (this.#seen) this.send("freeze", this.#seen.so_far);
  }

  #trouble(message) {
    this.find(".trouble").hidden = !message;
    this.find(".trouble p").textContent = message ?? "";
    this.find("[name=freeze]").disabled = Boolean(message);
  }
}

// Some voices send their text to a server, so only one that the device has is used.
export function speak(words) {
  if (!window.speechSynthesis) return;
  const listed = speechSynthesis.getVoices();
  const own = listed.filter((voice) => voice.localService);
  const voice = own.find(({ lang }) => lang.startsWith("en")) ?? own[0] ?? null;
  if (listed.length && !voice) return;
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { voice, lang: voice?.lang ?? "en" }));
}
