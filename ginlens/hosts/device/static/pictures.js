// Decodes a photo with the browser before Python is called, which then takes its pixels at any size.
import { hasFlatEdge } from "../../../page/static/scripts/shrink.js";
import { free } from "./memory.js";

const STRIP_PIXELS = 2 ** 20; // an iPhone refuses a canvas of a whole large photo
const UNDECODED = [
  "is cut off or damaged, or is not a picture that this browser can open",
  "use a JPEG or a PNG, or take the photo from this page",
];
const BLANK = ["is blank, or is cut off", "take the photo again"];
const SCRAMBLED = ["cannot be read, as this browser hides a picture's pixels", "allow this page to read canvas data"];

const PADDING_BYTES = 300_000; // enough for some rows of a JPEG
const PROBE_SIDE = 512;

const canvases = {};

// Returns a white 2D context of this size. There is one for each `use`, as a browser is slow to free them.
function canvasFor(use, width, height) {
  const context = (canvases[use] ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true }));
  if (context.canvas.width !== width || context.canvas.height !== height) Object.assign(context.canvas, { width, height });
  context.fillStyle = "white"; // under whatever is transparent
  context.fillRect(0, 0, width, height);
  return context;
}

// Returns whether the browser hands back noise for a canvas's pixels, as some do to foil trackers.
function isScrambling() {
  return canvasFor("strip", 8, 8).getImageData(0, 0, 8, 8).data.some((level) => level < 240);
}

// As on a computer, the colours are read as they are stored.
const bitmapOf = (blob) => createImageBitmap(blob, { colorSpaceConversion: "none" }).catch(() => null);

function probeOf(bitmap) {
  const context = canvasFor("strip", PROBE_SIDE, PROBE_SIDE);
  context.imageSmoothingEnabled = false; // or the browser would cache smaller copies
  context.drawImage(bitmap, 0, 0, PROBE_SIDE, PROBE_SIDE);
  context.imageSmoothingEnabled = true;
  return context;
}

const pixelsOf = (probe) => new Uint32Array(probe.getImageData(0, 0, PROBE_SIDE, PROBE_SIDE).data.buffer);

// Resolves to the refusal of a `blob` that ends too soon, which decoded as `bitmap`. Chromium refuses such a file,
// but other browsers leave what is missing blank, and WebKit all of it. Only a whole file decodes the same
// whatever follows it.
async function faultOf(blob, bitmap) {
  const probe = probeOf(bitmap);
  if (!hasFlatEdge(probe)) return undefined;
  const pixels = pixelsOf(probe);
  const padded = await bitmapOf(new Blob([blob, new Uint8Array(PADDING_BYTES)]));
  const isCutOff = !padded || pixelsOf(probeOf(padded)).some((pixel, at) => pixel !== pixels[at]);
  padded?.close();
  if (isCutOff) return UNDECODED;
  return pixels.every((pixel) => pixel === pixels[0]) ? BLANK : undefined;
}

// A decoded photo, or the reason why there is none.
export class Photo {
  refusal = undefined; // a cause and a cure

  constructor(bitmap) {
    Object.assign(this, { bitmap, width: bitmap?.width, height: bitmap?.height });
  }

  // Returns a Photo that Python will refuse with this cause and cure.
  static refused(...refusal) {
    return Object.assign(new Photo(), { refusal });
  }

  // Resolves to the Photo in a file, with a `jpeg` of it of at most `previewSide` along either side.
  static async decoded(blob, previewSide) {
    if (!blob.size) return Photo.refused("is empty");
    if (isScrambling()) return Photo.refused(...SCRAMBLED);
    const bitmap = await bitmapOf(blob);
    const refusal = bitmap ? await faultOf(blob, bitmap) : UNDECODED;
    if (refusal) {
      bitmap?.close();
      return Photo.refused(...refusal);
    }
    const photo = new Photo(bitmap);
    photo.jpeg = await photo.#encoded(previewSide);
    return photo;
  }

  // Fills an RGB array with the photo, each of its pixels the mean of `factor` by `factor`.
  paint({ data: result }, factor) {
    // A canvas's plainest smoothing is just that mean, when it halves. What is left is done here.
    const shrink = factor % 2 ? 1 : 2;
    const rest = factor / shrink;
    const [width, height] = [this.width, this.height].map((side) => Math.ceil(side / shrink));
    const rows = Math.min(height, rest * Math.ceil(STRIP_PIXELS / width / rest));
    for (let top = 0, out = 0; top < height; top += rows) {
      const [context, count] = [canvasFor("strip", width, rows), Math.min(rows, height - top)];
      context.drawImage(this.bitmap, 0, -top, this.width / shrink, this.height / shrink);
      const { data } = context.getImageData(0, 0, width, count);
      out = rest === 1 ? copy(data, result, out) : reduce(data, width, count, rest, result, out);
      free(data);
    }
  }

  // Frees its pixels, and those of the canvases.
  close() {
    this.bitmap?.close();
    for (const { canvas } of Object.values(canvases)) Object.assign(canvas, { width: 1, height: 1 });
  }

  async #encoded(side) {
    const scale = Math.min(1, side / Math.max(this.width, this.height));
    const [width, height] = [this.width, this.height].map((length) => Math.max(1, Math.round(length * scale)));
    const context = canvasFor("preview", width, height);
    context.imageSmoothingQuality = scale < 1 / 4 ? "medium" : "low"; // "medium" leaves smaller copies in a cache
    context.drawImage(this.bitmap, 0, 0, width, height);
    const jpeg = await context.canvas.convertToBlob({ type: "image/jpeg", quality: 0.85 });
    return new Uint8Array(await jpeg.arrayBuffer());
  }
}

// Returns one of Live's frames, which come as RGBA pixels, with the methods of a Photo.
export function frameOf({ data, width, height }) {
  const paint = ({ data: result }, factor) => (factor === 1 ? copy(data, result, 0) : reduce(data, width, height, factor, result, 0));
  return { width, height, refusal: undefined, paint, close: () => free(data) };
}

// Copies pixels into `result` from `start` on, without their alpha. Returns where they end.
function copy(rgba, result, start) {
  let out = start;
  for (let at = 0; at < rgba.length; at += 4) {
    result[out++] = rgba[at];
    result[out++] = rgba[at + 1];
    result[out++] = rgba[at + 2];
  }
  return out;
}

// Does as `copy`, with the mean of each `factor` by `factor` pixels.
function reduce(rgba, width, height, factor, result, start) {
  let out = start;
  for (let top = 0; top < height; top += factor) {
    const rows = Math.min(factor, height - top);
    for (let left = 0; left < width; left += factor) {
      const columns = Math.min(factor, width - left);
      let red = 0;
      let green = 0;
      let blue = 0;
      for (let y = top; y < top + rows; y++) {
        for (let at = 4 * (y * width + left), end = at + 4 * columns; at < end; at += 4) {
          red += rgba[at];
          green += rgba[at + 1];
          blue += rgba[at + 2];
        }
      }
      const share = 1 / (rows * columns);
      result[out++] = red * share + 0.5;
      result[out++] = green * share + 0.5;
      result[out++] = blue * share + 0.5;
    }
  }
  return out;
}
