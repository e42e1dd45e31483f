// Makes a photo quick to send, and keeps all the detail that the reader looks at.
const FULL_DETAIL = 3000; // as in vision/photo/pixels.py
const QUALITY = 0.8;
const SMALL_ENOUGH = 800_000; // bytes

// Resolves to a smaller JPEG, or to `file` itself, which Python then reads or explains.
export async function shrunk(file) {
  if (file.size <= SMALL_ENOUGH) return file;
  const image = new Image();
  const canvas = document.createElement("canvas");
  try {
    if (!isWhole(new Uint8Array(await file.arrayBuffer()))) return file;
    await new Promise((resolve, reject) => {
      Object.assign(image, { onload: resolve, onerror: reject, src: URL.createObjectURL(file) });
    });
    const scale = Math.min(1, FULL_DETAIL / Math.max(image.naturalWidth, image.naturalHeight));
    canvas.width = Math.round(image.naturalWidth * scale);
    canvas.height = Math.round(image.naturalHeight * scale);
    const context = canvas.getContext("2d");
    Object.assign(context, { fillStyle: "white", imageSmoothingQuality: "high" });
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    if (isBlank(context)) return file;
    const smaller = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", QUALITY));
    return smaller && smaller.size < file.size ? smaller : file;
  } catch {
    return file;
  } finally {
    URL.revokeObjectURL(image.src);
    canvas.width = 0; // iOS is slow to free a canvas by itself
  }
}

// A browser draws what there is of a cut file, and the copy would then pass for a whole photo.
export function isWhole(bytes) {
  const text = (start, end) => String.fromCharCode(...bytes.subarray(start, end));
  if (text(1, 4) === "PNG") return text(-8, -4) === "IEND";
  if (text(4, 8) === "ftyp") return true; // HEIC and AVIF are drawn whole or not at all
  if (bytes[0] !== 0xff || bytes[1] !== 0xd8) return false;
  let at = 2;
  while (bytes[at] === 0xff && bytes[at + 1] !== 0xda) at += 2 + bytes[at + 2] * 256 + bytes[at + 3];
  while (at > 0 && bytes[at + 1] !== 0xd9) at = bytes.indexOf(0xff, at + 1); // past any thumbnail
  return at > 0;
}

// A phone that is short of memory draws nothing, and a private window may hand back one colour.
function isBlank(context) {
  const { width, height } = context.canvas;
  const row = new Uint32Array(context.getImageData(0, height >> 1, width, 1).data.buffer);
  return row.every((pixel) => pixel === row[0]);
}
