// The page's end of the worker: a host for page.js, whose Python is on this device.
const MOST_MEGAPIXELS = 110; // a browser decodes all of a photo, at four bytes to a pixel
const HEAD_BYTES = 200_000;
const NOTICED_AFTER = 700;
const STOPPED = "ginlens had to stop, perhaps for want of memory. Nothing that you entered has changed: try again.";

export class Python {
  mostMegabytes = 60; // as in vision/photo/pixels.py
  #worker = null; // a promise of one that has started
  #calls = new Map();
  #count = 0;

  // Nothing starts until `canStart` resolves. `onAnswer` sees each response before the page does.
  constructor(canStart, { onProgress, onAnswer }) {
    Object.assign(this, { canStart, onProgress, onAnswer });
  }

  async ready() {
    this.#worker ??= this.#start();
    return this.#worker;
  }

  // A slow answer to a tap is announced, as is one that has to wait for Python to start.
  async carry(request, { onContact }) {
    const isQuiet = request.isAutomatic || request.action === "show";
    const timer = isQuiet ? 0 : setTimeout(onContact, NOTICED_AFTER, true);
    return this.#answer(request).finally(() => clearTimeout(timer));
  }

  async call(name, ...values) {
    return this.#post(await this.ready(), name, values);
  }

  async #answer(request) {
    const trouble = request.action === "photo" && (await troubleWith(request.value.blob));
    const sent = trouble ? { ...request, value: { name: request.value.name, trouble } } : request;
    const json = await this.call("answer", sent).catch(() => {
      throw new Error(STOPPED);
    });
    const response = JSON.parse(json);
    this.onAnswer(response);
    return response;
  }

  async #start() {
    await this.canStart;
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onerror = ({ message }) => this.#stop(worker, { name: message ? "Error" : "MissingError", message });
    worker.onmessage = ({ data: { id, result, error, share } }) => {
      if (share) return this.onProgress?.(share);
      if (error) return this.#stop(worker, error);
      this.#calls.get(id)?.resolve(result);
      this.#calls.delete(id);
    };
    await this.#post(worker, "start", []);
    return worker;
  }

  #post(worker, name, values) {
    const id = this.#count++;
    worker.postMessage({ id, name, values }, values.flatMap(({ data }) => data?.buffer ?? []));
    return new Promise((resolve, reject) => this.#calls.set(id, { resolve, reject }));
  }

  // Python answers its own faults, so this one is past mending. It keeps nothing, and can start afresh.
  #stop(worker, error) {
    worker.terminate();
    this.#worker = null;
    for (const { reject } of this.#calls.values()) reject(Object.assign(new Error(), error));
    this.#calls.clear();
  }
}

async function troubleWith(blob) {
  const pixels = (await pixelsIn(blob.slice(0, HEAD_BYTES))) || (await pixelsIn(blob));
  return pixels > MOST_MEGAPIXELS * 1e6 && [`is over ${MOST_MEGAPIXELS} megapixels`, "save a smaller copy"];
}

// An image element learns a photo's size without decoding it, and most often from its start alone.
async function pixelsIn(blob) {
  const image = new Image();
  await new Promise((resolve) => Object.assign(image, { onload: resolve, onerror: resolve, src: URL.createObjectURL(blob) }));
  const pixels = image.naturalWidth * image.naturalHeight;
  URL.revokeObjectURL(image.src);
  image.removeAttribute("src");
  return pixels;
}
