// Starts Pyodide from bytes, with the recorder installed and its memory capped.

import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";

/* global LOCK_INFO */

/** @typedef {{ module: WebAssembly.Module, stdlib: ArrayBuffer, recorder: ArrayBuffer, snapshot?: Uint8Array }} Parts */
/** @typedef {import("pyodide").PyodideAPI} Python */

const MOST_BYTES = 512 * 2 ** 20;
const PAGE_BYTES = 2 ** 16;

/** @param {Parts} parts @param {(cause: unknown) => void} onFailure @returns {Promise<Python>} */
export async function startPython({ module, stdlib, recorder, snapshot }, onFailure) {
  const realFetch = globalThis.fetch;
  // Pyodide takes neither file as bytes. It fetches both, and only the library's response is then read.
  globalThis.fetch = async () => new Response(stdlib);
  WebAssembly.instantiateStreaming = (_, imports) => instantiate(module, imports, onFailure);
  const python = await loadPyodide({
    createPyodideModule,
    indexURL: "file:///",
    lockFileContents: JSON.stringify({ info: LOCK_INFO, packages: {} }),
    // The page runs a program again after each `input()`, and its sets must keep their order.
    env: { PYTHONHASHSEED: "0" },
    // Pyodide does not promise to keep these two, which is one reason that its version is pinned.
    _makeSnapshot: !snapshot,
    _loadSnapshot: snapshot,
    stdout() {},
    stderr() {},
  });
  globalThis.fetch = realFetch;
  install(python, recorder);
  return python;
}

/** @param {WebAssembly.Module} module @param {WebAssembly.Imports} imports @param {(cause: unknown) => void} onFailure */
async function instantiate(module, imports, onFailure) {
  try {
    const instance = await WebAssembly.instantiate(module, imports);
    cap(/** @type {WebAssembly.Memory} */ (instance.exports.memory));
    return { module, instance };
  } catch (cause) {
    // Pyodide would only log it, and wait for ever.
    onFailure(cause);
    throw cause;
  }
}

/** When growth fails so does `malloc`, and Python raises MemoryError. @param {WebAssembly.Memory} memory */
function cap(memory) {
  const grow = memory.grow.bind(memory);
  memory.grow = (pages) => {
    if (memory.buffer.byteLength + pages * PAGE_BYTES > MOST_BYTES) throw new RangeError("Out of memory");
    return grow(pages);
  };
}

/** A snapshot has no files. @param {Python} python @param {ArrayBuffer} recorder JSON, with each file's text by its path. */
function install(python, recorder) {
  const folder = python.pyimport("site").getsitepackages()[0];
  for (const [name, text] of Object.entries(JSON.parse(new TextDecoder().decode(recorder)))) {
    const path = `${folder}/${name}`;
    python.FS.mkdirTree(python.PATH.dirname(path));
    python.FS.writeFile(path, text);
  }
  python.pyimport("importlib").invalidate_caches();
}
