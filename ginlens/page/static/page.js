// Shows the HTML that Python draws, and turns taps into requests. It follows the other scripts.
const UNDO_DEPTH = 30;
const UNDONE_VIEWS = ["hand", "live", "score"];
const NOT_UNDONE = ["show", "resume", "undo", "view", "wait", "freeze"];
const SCROLL_TO_TOP = ["photo", "sample", "type", "clear", "discard", "draw", "view", "lesson", "start", "deal", "guess", "guess-first", "guess-on-my-hand"];

const withSheetClosed = (state) => ({ ...state, sheet: null, editing: null });
const sideOf = (element) => element.closest("[data-side]")?.dataset.side;

class Page {
  history = [];
  photos = new Map(); // in memory only, so no photo outlives the tab
  link = new Link(
    () => this.state,
    (response, request) => this.show(response, request),
    () => this.setBusy("Waiting for ginlens. Is it still running?"),
  );

  attach(app) {
    this.app = app;
    this.live ??= new Live(this.find("template").content.firstElementChild, (action, value) =>
      this.link.send({ action, value }),
    );
    app.addEventListener("click", (event) => this.clicked(event.target));
    app.addEventListener("change", (event) => this.changed(event.target));
    app.addEventListener("submit", (event) => this.submitted(event));
    app.addEventListener("pointerdown", (event) => this.link.holdWhilePressed(event));
    app.addEventListener("dragover", (event) => event.preventDefault());
    app.addEventListener("drop", (event) => {
      event.preventDefault();
      this.photoSide = sideOf(event.target);
      this.sendFile(event.dataTransfer.files[0]);
    });
    let action = "show";
    if (!this.state) [this.state, action] = openingState();
    this.link.send({ action });
  }

  find(selector) {
    return this.app.querySelector(selector);
  }

  clicked(target) {
    if (target.matches(".view dialog")) return this.link.send({ action: "open" }); // on the backdrop
    const { action, value, define } = target.closest("button, g[data-action]")?.dataset ?? {};
    const side = sideOf(target);
    if (["upload", "camera"].includes(action)) this.photoSide = side;
    if (define) this.setNotice(define);
    else if (action === "dismiss") this.setNotice(null);
    else if (action === "upload") this.find("[name=upload]").click();
    else if (action === "camera") this.takePhoto();
    else if (action === "undo") this.undo();
    else if (action === "download") {
      this.link.send({ action, value: { name: "", url: this.photos.get(this.state.hand.photo) } });
    } else if (action === "sample") this.sendSlow({ action, value }, "Reading the cards…");
    else if (action === "think-harder") this.sendSlow({ action }, "Thinking…");
    else if (action) this.link.send({ action, value, side });
  }

  changed(input) {
    const { action } = input.dataset;
    if (input.type === "file") {
      this.sendFile(input.files[0]);
      input.value = "";
    } else if (action) {
      // Safari speaks later only if it has first been asked to during a tap.
      if (action === "speak") speak("");
      this.link.send({ action, value: input.type === "checkbox" ? input.checked : input.value });
    }
  }

  submitted(event) {
    event.preventDefault();
    const form = event.target;
    const [value, fields] = [Object.fromEntries(new FormData(form)), [...form.elements].map(({ id }) => id)];
    this.link.send({ action: form.dataset.action, value, side: sideOf(form), fields });
  }

  undo() {
    if (!this.history.length) return;
    const { learning, practice, view } = this.state; // these have their own ways back
    this.link.send({ action: "undo", state: { ...this.history.pop(), learning, practice, view } });
  }

  async takePhoto() {
    if (prefersCameraApp()) return this.find("[name=capture]").click();
    try {
      const photo = await webcamPhoto(this.find(".webcam"));
      if (photo) this.sendPhoto(photo);
    } catch (error) {
      this.setNotice(error.message);
    }
  }

  sendFile(file) {
    if (!file) return;
    if (file.size > this.mostMegabytes * 1e6) {
      return this.setNotice(`'${file.name}' is over ${this.mostMegabytes} MB: save a smaller copy.`);
    }
    const reader = new FileReader();
    reader.onload = () => this.sendPhoto({ name: file.name, url: reader.result });
    reader.onerror = () => this.setNotice(`'${file.name}' cannot be opened: choose it again.`);
    reader.readAsDataURL(file);
  }

  sendPhoto(value) {
    this.sendSlow({ action: "photo", value, side: this.photoSide }, "Reading the cards…");
  }

  sendSlow(request, message) {
    this.setNotice(null);
    this.setBusy(message);
    this.link.send(request);
  }

  show(response, request) {
    this.remember(response, request);
    if (request.action !== "wait" || response.html !== this.html) {
      this.html = response.html;
      redraw(this.find(".view"), response.html, response.error ? [] : (request.fields ?? []));
      this.finishView(response);
    }
    if (response.live && request.action !== "steady" && this.link.isIdle) this.live.mend(response.live.hand);
    if (this.link.isIdle) this.setBusy(null);
    if (response.error || !request.isAutomatic) this.setNotice(response.error);
    const isInPlace = this.state.view === "score" && request.side;
    if (!response.error && !isInPlace && SCROLL_TO_TOP.includes(request.action)) this.app.scrollIntoView();
    else if (request.action === "review") this.app.scrollIntoView();
    else if (["answer", "check", "coach"].includes(request.action)) {
      this.find("[data-reveal]")?.scrollIntoView({ block: "nearest" });
    }
    if (response.download) {
      const { name, url } = response.download;
      Object.assign(document.createElement("a"), { download: name, href: url }).click();
    }
    this.followUp();
  }

  // A view may ask for a next step that needs no tap, such as the opponent's move.
  followUp() {
    clearTimeout(this.followUpTimer);
    const { then, after } = this.find("[data-then]")?.dataset ?? {};
    const send = () => this.link.isIdle && this.link.send({ action: then, isAutomatic: true });
    if (then) this.followUpTimer = setTimeout(send, Number(after ?? 0));
  }

  remember(response, request) {
    const [before, after] = [this.state, response.state].map(withSheetClosed);
    const changed = JSON.stringify(before) !== JSON.stringify(after);
    if (changed && UNDONE_VIEWS.includes(after.view) && !NOT_UNDONE.includes(request.action)) {
      this.history = [...this.history, before].slice(-UNDO_DEPTH);
    }
    this.state = response.state;
    storeState(this.state);
    if (response.photo) this.photos.set(request.id, response.photo);
    for (const name of this.photos.keys()) {
      if (![this.state, ...this.history].some(({ hand }) => hand.photo === name)) this.photos.delete(name);
    }
  }

  // Adds what only the browser has: the photo, the camera and the undo history.
  finishView(response) {
    this.find("[data-action=undo]")?.toggleAttribute("hidden", !this.history.length);
    this.find(".spoken").textContent = announcement(this.find("[data-announce]"));
    const photo = this.photos.get(this.state.hand.photo);
    if (photo) this.find(".photo image")?.setAttribute("href", photo);
    else this.find(".photo")?.remove();
    this.live.update(this.find(".stage-slot"), response.live, this.state);
    const sheet = this.find(".view dialog");
    if (sheet) sheet.onclose = () => this.link.send({ action: "open" });
  }

  setNotice(message) {
    this.find(".error").hidden = !message;
    this.find(".error span").textContent = message ?? "";
  }

  setBusy(message) {
    Object.assign(this.find(".busy"), { hidden: !message, textContent: message ?? "" });
  }
}

// Streamlit calls this after every run, and may mount the page anew after a reconnect.
export default function ({ parentElement, data, setTriggerValue }) {
  const page = (window.ginlensPage ??= new Page());
  page.mostMegabytes = data.mostMegabytes;
  page.link.transmit = (request) => setTriggerValue("request", request);
  const app = parentElement.querySelector(".app");
  if (page.app !== app) page.attach(app);
  page.link.receive(data.response);
}
