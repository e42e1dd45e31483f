// Tells a browser that cannot run the site so. Even an old one must be able to read this file.
window.ginlensLacks = (() => {
  const needs = ["WebAssembly", "Worker", "OffscreenCanvas", "createImageBitmap", "DecompressionStream"];
  const missing = needs.find((name) => !window[name]);
  if (missing) return missing;
  const takingAVector = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0]; // a module of one type
  return WebAssembly.validate(new Uint8Array(takingAVector)) ? null : "WebAssembly SIMD";
})();

window.addEventListener("load", () => {
  if (window.ginlensPage) return;
  let words = "ginlens did not load. Check the connection and reload, or update this browser.";
  if (location.protocol === "file:") words = "A browser cannot run ginlens from a folder: put it on a web server.";
  if (window.ginlensLacks) words = `This browser cannot run ginlens, as it has no ${window.ginlensLacks}: update it, or use another.`;
  document.querySelector(".site-strip").textContent = words;
  document.querySelector(".view").setAttribute("inert", "");
});
