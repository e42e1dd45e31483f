// Sends Live's frames to the tracker in the worker, as pixels.

// Returns a class to use in place of the page's SocketChannel, which describes its methods.
export const workerChannel = (python) =>
  class {
    framesAtOnce = 1; // a second would only keep a tap waiting
    #start = performance.now();
    #handlers;

    constructor(handlers) {
      this.#handlers = handlers;
      this.#whileOpen(python.call("startTracking"), () => handlers.onReady());
    }

    tell(record) {
      this.#whileOpen(python.call("tell", record), () => {});
    }

    send(video, width, height) {
      const seconds = (performance.now() - this.#start) / 1000;
      const seen = copyFrame(video, width, height)
        .catch(() => drawFrame(video, width, height))
        .then((data) => python.call("see", { data, width, height }, seconds));
      this.#whileOpen(seen, (json) => this.#handlers.onAnswer(JSON.parse(json)));
    }

    close() {
      this.#handlers = null;
    }

    #whileOpen(coming, use) {
      coming.then(
        (value) => this.#handlers && use(value),
        () => this.#handlers?.onLost(),
      );
    }
  };

// Chromium caches each frame that is drawn on a canvas, up to half a gigabyte. So a frame that
// needs no turning or scaling is copied instead, where the browser can do that.
async function copyFrame(video, width, height) {
  const frame = new globalThis.VideoFrame(video);
  try {
    const [data, format] = [new Uint8Array(4 * width * height), { format: "RGBA" }];
    const isUpright = frame.rotation === 0 && !frame.flip && frame.visibleRect.width === width;
    const isConverted = ["I420", "NV12"].includes(frame.format) && frame.allocationSize(format) === data.length;
    if (!isUpright || !isConverted) throw new RangeError("This frame has to be drawn");
    await frame.copyTo(data, format);
    return data;
  } finally {
    frame.close();
  }
}

let context = null;

function drawFrame(video, width, height) {
  context ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true, alpha: false });
  if (context.canvas.width !== width || context.canvas.height !== height) Object.assign(context.canvas, { width, height });
  context.drawImage(video, 0, 0, width, height);
  return context.getImageData(0, 0, width, height).data;
}
