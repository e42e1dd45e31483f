// Where the site's files are. All but a few lie in one folder, which is named after what it holds.
export const RELEASE_FOLDER = new URL("../../../", import.meta.url);
export const RELEASE = RELEASE_FOLDER.pathname.split("/").at(-2);
export const HOME = new URL("../", RELEASE_FOLDER);

const { fetch } = globalThis; // the browser's own: see interpreter.js

export class MissingError extends Error {
  name = "MissingError";
}

export async function fetched(address, options) {
  const response = await fetch(new URL(address, RELEASE_FOLDER), options).catch(() => null);
  if (!response?.ok) throw new MissingError(`${address} could not be fetched`);
  return response;
}

// A large file is gzipped by the build, as a host may compress nothing.
export async function unpacked(address) {
  const { body } = await fetched(`${address}.bin`);
  const content = await new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer().catch(() => {
    throw new MissingError(`${address} arrived damaged`);
  });
  return new Uint8Array(content);
}
