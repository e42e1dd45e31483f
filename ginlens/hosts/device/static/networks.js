// Runs the ONNX files with onnxruntime-web. Its JavaScript interface is asynchronous, and reading a
// photo is not, so this calls the functions of its WebAssembly module, which return their answers.
// They are not a public interface: that is one reason why packages.toml pins the release.
import { RELEASE_FOLDER, unpacked } from "./files.js";
import { discard } from "./memory.js";

const [FLOAT, ON_CPU, EVERY_OPTIMISATION, ONLY_ERRORS] = [1, 1, 99, 3];

// Resolves to a function from a network's name and its inputs, to its answer. Each has `data` and `shape`.
export async function loadNetworks(names) {
  const [{ default: start }, wasmBinary, ...models] = await Promise.all([
    import(new URL("onnxruntime/runtime.js", RELEASE_FOLDER)),
    ...["onnxruntime/runtime.wasm", ...names.map((name) => `models/${name}.onnx`)].map(unpacked),
  ]);
  const runtime = new Runtime(await start({ wasmBinary, numThreads: 1, locateFile: String }));
  const sessions = Object.fromEntries(names.map((name, n) => [name, runtime.open(models[n])]));
  [wasmBinary, ...models].forEach(discard);
  return (name, ...inputs) => runtime.run(sessions[name], inputs);
}

class Runtime {
  #ort;
  #answer = new Float32Array(); // good until the next run

  constructor(ort) {
    this.#ort = ort;
    this.#check(!ort._OrtInit(1, ONLY_ERRORS));
  }

  open(model) {
    const ort = this.#ort;
    return this.#withMemory((place) => {
      // No arena and no memory pattern: every look has a shape of its own, and they would only grow.
      const options = ort._OrtCreateSessionOptions(EVERY_OPTIMISATION, 0, 0, 0, 0, 0, 0, ONLY_ERRORS, 0, 0);
      const session = this.#check(ort._OrtCreateSession(place(model), model.length, options));
      ort._OrtReleaseSessionOptions(options);
      const found = place(new Uint32Array(2));
      this.#check(!ort._OrtGetInputOutputCount(session, found, found + 4));
      const names = Array.from({ length: this.#words(found, 1)[0] + 1 }, (_, index) => {
        this.#check(!ort._OrtGetInputOutputMetadata(session, index, found, found + 4));
        return this.#words(found, 1)[0];
      });
      return { session, output: names.pop(), names };
    });
  }

  run({ session, names, output }, inputs) {
    const ort = this.#ort;
    return this.#withMemory((place) => {
      const list = (...words) => place(Uint32Array.from(words));
      const given = inputs.map(({ data, shape }) =>
        this.#check(ort._OrtCreateTensor(FLOAT, place(data), data.byteLength, list(...shape), shape.length, ON_CPU)),
      );
      const [answers, found] = [list(0), list(0, 0, 0, 0)];
      try {
        this.#check(!ort._OrtRun(session, list(...names), list(...given), given.length, list(output), 1, answers, 0));
        this.#check(!ort._OrtGetTensorData(this.#words(answers, 1)[0], found, found + 4, found + 8, found + 12));
        const [, start, sides, rank] = this.#words(found, 4);
        const answerShape = this.#words(sides, rank);
        ort._OrtFree(sides);
        const count = answerShape.reduce((product, side) => product * side, 1);
        if (count > this.#answer.length) this.#answer = new Float32Array(count);
        this.#answer.set(new Float32Array(ort.HEAPU8.buffer, start, count));
        return { shape: answerShape, data: this.#answer.subarray(0, count) };
      } finally {
        for (const tensor of [...given, ...this.#words(answers, 1)].filter(Boolean)) ort._OrtReleaseTensor(tensor);
      }
    });
  }

  // `use` gets a function that copies an array into the module's memory, for as long as `use` runs.
  #withMemory(use) {
    const places = [];
    try {
      return use(({ buffer, byteOffset, byteLength }) => {
        places.push(this.#check(this.#ort._malloc(byteLength)));
        this.#ort.HEAPU8.set(new Uint8Array(buffer, byteOffset, byteLength), places.at(-1));
        return places.at(-1);
      });
    } finally {
      for (const place of places) this.#ort._free(place);
    }
  }

  #words(place, count) {
    return [...new Uint32Array(this.#ort.HEAPU8.buffer, place, count)];
  }

  #check(result) {
    if (result) return result;
    const ort = this.#ort;
    const stack = ort.stackSave();
    const found = ort.stackAlloc(8);
    ort._OrtGetLastError(found, found + 4);
    const message = ort.UTF8ToString(this.#words(found, 2)[1]);
    ort.stackRestore(stack);
    throw new Error(`onnxruntime: ${message || "out of memory"}`);
  }
}
