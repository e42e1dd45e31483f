// Gets a photo or a file from the player, and holds the photos that the page shows.
import { prefersCameraApp, webcamPhoto } from "./camera.js";

const PHOTOS_HELD = 6;
const MOST_IMPORT_MEGABYTES = 10;

export class Uploads {
  #photos = new Map(); // in memory only, so no photo outlives the tab
  #target = "";

  constructor(page) {
    this.page = page;
  }

  // `way` is "camera" or "upload". The nearest `data-target` round `button` says whose hand it is.
  async ask(way, button) {
    this.aimAt(button);
    if (way === "upload") return this.page.find("[name=upload]").click();
    if (prefersCameraApp()) return this.page.find("[name=capture]").click();
    try {
      const photo = await webcamPhoto(this.page.find(".webcam"));
      if (photo) this.#sendPhoto(photo);
    } catch (error) {
      this.page.notices.say(error.message);
    }
  }

  aimAt(element) {
    this.#target = element.closest("[data-target]")?.dataset.target ?? "";
  }

  sendPhotoFile(file) {
    this.#read(file, this.page.mostMegabytes, (photo) => this.#sendPhoto(photo));
  }

  sendImport(file) {
    this.#read(file, MOST_IMPORT_MEGABYTES, (value) => this.page.send({ action: "import", value }));
  }

  hold(name, url) {
    this.#photos = new Map([...this.#photos, [name, url]].slice(-PHOTOS_HELD));
  }

  held(name) {
    return this.#photos.get(name);
  }

  #sendPhoto(value) {
    this.page.send({ action: "photo", value, target: this.#target }, "Reading the cards…");
  }

  #read(file, mostMegabytes, use) {
    if (!file) return;
    const { notices } = this.page;
    if (file.size > mostMegabytes * 1e6) {
      return notices.say(`'${file.name}' is over ${mostMegabytes} MB: choose a smaller file.`);
    }
    const reader = new FileReader();
    reader.onload = () => use({ name: file.name, url: reader.result });
    reader.onerror = () => notices.say(`'${file.name}' cannot be opened: choose it again.`);
    reader.readAsDataURL(file);
  }
}
