// Starts Pyodide, with ginlens and its libraries on its path.
import { RELEASE_FOLDER, unpacked } from "./files.js";

const LIBRARY = "/library"; // as in building/bake.js
const PYODIDE = new URL("pyodide/", RELEASE_FOLDER).href;
const BLOCK = 512;

export async function startPython() {
  const library = unpacked("library.tar");
  const failure = new Promise((_, reject) => {
    library.catch(reject);
    feedPyodide(reject);
  });
  const starting = Promise.all([import(`${PYODIDE}pyodide.js`), import(`${PYODIDE}pyodide.asm.js`), unpacked("pyodide/lock.json")]).then(
    ([{ loadPyodide }, { default: createPyodideModule }, lock]) =>
      loadPyodide({
        indexURL: PYODIDE,
        packageBaseUrl: PYODIDE,
        lockFileContents: new TextDecoder().decode(lock),
        createPyodideModule,
        env: { PYTHONPATH: LIBRARY, PYTHONDONTWRITEBYTECODE: "1" },
        fsInit: async (files) => extract(await library, files),
      }),
  );
  return Promise.race([starting, failure]);
}

// Pyodide fetches and compiles its own two files. It does not know that they are packed, and would
// only log a failure, and wait for ever.
function feedPyodide(onFailure) {
  const told = (error) => {
    onFailure(error);
    throw error;
  };
  globalThis.fetch = (address) => unpacked(address).then((bytes) => new Response(bytes), told);
  WebAssembly.instantiateStreaming = async (coming, imports) =>
    WebAssembly.instantiate(await (await coming).arrayBuffer(), imports).catch(told);
}

// A tar file of the plainest kind. Python's own reader would take several times as long.
function extract(tar, files) {
  const decoder = new TextDecoder();
  const field = (start, length) => decoder.decode(tar.subarray(start, start + length)).split("\0")[0];
  for (let at = 0; tar[at]; ) {
    const path = [LIBRARY, field(at + 345, 155), field(at, 100)].filter(Boolean).join("/");
    const size = Number.parseInt(field(at + 124, 12), 8);
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, tar.subarray(at + BLOCK, at + BLOCK + size), { canOwn: true });
    at += BLOCK * (1 + Math.ceil(size / BLOCK));
  }
}
