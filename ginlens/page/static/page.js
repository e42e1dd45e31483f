// Shows the HTML that Python draws, and turns taps into requests. Follows link.js and camera.js.
const STORAGE_KEY = "ginlens";
const UNDO_DEPTH = 30;
const NEW_HAND_ACTIONS = ["photo", "sample", "type", "clear"];

function storedState() {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY));
  } catch {
    return null;
  }
}

function storeState(state) {
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(state));
  } catch {
    // Without storage the page still works; only a reload forgets the hand.
  }
}

const withSheetClosed = (state) => ({ ...state, sheet: null, editing: null });

class Page {
  state = storedState();
  history = [];
  photos = new Map(); // in memory only, so no photo outlives the tab
  link = new Link(
    () => this.state,
    (response, request) => this.show(response, request),
    () => this.setBusy("Waiting for ginlens. Is it still running?"),
  );

  attach(app) {
    this.app = app;
    app.addEventListener("click", (event) => this.clicked(event.target));
    app.addEventListener("change", (event) => this.changed(event.target));
    app.addEventListener("submit", (event) => {
      event.preventDefault();
      this.link.send("type", event.target.elements.cards.value);
    });
    app.addEventListener("dragover", (event) => event.preventDefault());
    app.addEventListener("drop", (event) => {
      event.preventDefault();
      this.sendFile(event.dataTransfer.files[0]);
    });
    this.link.send("show");
  }

  find(selector) {
    return this.app.querySelector(selector);
  }

  clicked(target) {
    if (target.matches("main dialog")) return this.link.send("open", ""); // on the backdrop
    const { action, value } = target.closest("button, g[data-action]")?.dataset ?? {};
    if (action === "dismiss") this.setError(null);
    else if (action === "upload") this.find("[name=upload]").click();
    else if (action === "camera") this.takePhoto();
    else if (action === "undo") this.undo();
    else if (action === "download") {
      this.link.send(action, { name: "", url: this.photos.get(this.state.photo) });
    } else if (action === "sample") this.sendPhoto(action, value);
    else if (action) this.link.send(action, value);
  }

  changed(input) {
    if (input.type === "file") {
      this.sendFile(input.files[0]);
      input.value = "";
    } else if (input.dataset.action) {
      this.link.send(input.dataset.action, input.type === "checkbox" ? input.checked : input.value);
    }
  }

  undo() {
    if (this.history.length) this.link.send("undo", "", this.history.pop());
  }

  async takePhoto() {
    if (prefersCameraApp()) return this.find("[name=capture]").click();
    try {
      const photo = await webcamPhoto(this.find(".webcam"));
      if (photo) this.sendPhoto("photo", photo);
    } catch (error) {
      this.setError(error.message);
    }
  }

  sendFile(file) {
    if (!file) return;
    if (file.size > this.mostMegabytes * 1e6) {
      return this.setError(`'${file.name}' is over ${this.mostMegabytes} MB: save a smaller copy.`);
    }
    const reader = new FileReader();
    reader.onload = () => this.sendPhoto("photo", { name: file.name, url: reader.result });
    reader.onerror = () => this.setError(`'${file.name}' cannot be opened: choose it again.`);
    reader.readAsDataURL(file);
  }

  sendPhoto(action, value) {
    this.setError(null);
    this.setBusy("Reading the cards…");
    this.link.send(action, value);
  }

  show(response, request) {
    this.remember(response, request);
    const isNewHand = !response.error && NEW_HAND_ACTIONS.includes(request.action);
    this.draw(response.html, { keepTyped: !isNewHand });
    this.setBusy(null);
    this.setError(response.error);
    if (isNewHand || ["discard", "draw"].includes(request.action)) this.app.scrollIntoView();
    if (response.download) {
      const { name, url } = response.download;
      Object.assign(document.createElement("a"), { download: name, href: url }).click();
    }
  }

  remember(response, request) {
    const [before, after] = [this.state, response.state].map(withSheetClosed);
    const changed = JSON.stringify(before) !== JSON.stringify(after);
    if (changed && !["show", "undo"].includes(request.action)) {
      this.history = [...this.history, before].slice(-UNDO_DEPTH);
    }
    this.state = response.state;
    storeState(this.state);
    if (response.photo) this.photos.set(this.state.photo, response.photo);
    for (const name of this.photos.keys()) {
      if (![this.state, ...this.history].some((state) => state.photo === name)) this.photos.delete(name);
    }
  }

  draw(html, { keepTyped }) {
    const typed = keepTyped ? this.find("[name=cards]")?.value : "";
    const focused = this.app.getRootNode().activeElement;
    const sheetScroll = this.find("main dialog")?.scrollTop;
    this.find("main").innerHTML = html;
    this.find("[name=cards]").value = typed ?? "";
    this.find("[data-action=undo]").hidden = !this.history.length;
    this.find(".spoken").innerHTML = this.find("[data-announce]")?.innerHTML ?? "";

    const photo = this.photos.get(this.state.photo);
    if (photo) this.find(".photo image").setAttribute("href", photo);
    else this.find(".photo")?.remove();

    const sheet = this.find("main dialog");
    if (sheet) {
      sheet.showModal();
      sheet.scrollTop = sheetScroll ?? 0;
      sheet.onclose = () => this.link.send("open", "");
    }
    this.refocus(focused, keepTyped);
  }

  // Redrawing replaces every element, so a keyboard user would otherwise lose their place.
  refocus(old, mayType) {
    if (!old || old.isConnected) return;
    const twin = [...this.app.querySelectorAll("main :is(button, select, input)")].find(
      (other) =>
        other.name === old.name &&
        other.dataset.action === old.dataset.action &&
        other.dataset.value === old.dataset.value &&
        (mayType || other.name !== "cards"),
    );
    const target = twin ?? this.find(".turn button, .answer button");
    target?.focus({ preventScroll: true });
  }

  setError(message) {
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
