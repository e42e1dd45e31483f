// Runs baking.py in Pyodide, under Node. The working folder has what runtime.py put there.
import { readFileSync } from "node:fs";
import { resolve, sep } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";
import { borrowing } from "../static/borrowing.js";
import { loadKernels } from "../static/kernels.js";

try {
  const { loadPyodide } = await import(pathToFileURL(resolve("pyodide/pyodide.mjs")));
  const env = { PYTHONPATH: "/library", PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0" };
  const pyodide = await loadPyodide({ indexURL: resolve("pyodide") + sep, env });
  for (const name of ["library", "baked"]) pyodide.mountNodeFS(`/${name}`, resolve(name));
  const kernel = borrowing(await loadKernels(readFileSync("kernels.wasm")));
  pyodide.registerJsModule("browser", { kernel, imaging: null });
  pyodide.runPython(`import importlib; importlib.invalidate_caches()\n${readFileSync("building/baking.py", "utf8")}`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
