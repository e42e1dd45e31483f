// Runs the adviser's kernels, which building/kernels.py has compiled. Nothing in them allocates.
const PAGE = 65536;
const BLOCK = 16 * PAGE; // their constants lie at the start of the memory, and the stack grows down from here

// Resolves to a function that runs one on a block of words, and leaves its answers there.
export async function loadKernels(bytes) {
  const memory = new WebAssembly.Memory({ initial: 32 });
  const stack = new WebAssembly.Global({ value: "i32", mutable: true }, BLOCK);
  const env = { __linear_memory: memory, __stack_pointer: stack, exp: Math.exp, log: Math.log };
  const { instance } = await WebAssembly.instantiate(bytes, { env });
  return (name, { data }) => {
    const lacking = BLOCK + data.byteLength - memory.buffer.byteLength;
    if (lacking > 0) memory.grow(Math.ceil(lacking / PAGE));
    const block = new BigInt64Array(memory.buffer, BLOCK, data.length);
    block.set(data);
    if (instance.exports[name](BLOCK)) throw new Error(`The kernel ${name} failed`);
    data.set(block);
  };
}
