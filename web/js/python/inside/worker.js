// Runs one program. The first message has the interpreter's parts, and the second has the program.
// Given parts that lack a snapshot, it only makes one.

import { startPython } from "./interpreter.js";

/** @param {"ready" | "lines" | "done" | "refused" | "crashed"} kind @param {string} [text] */
const tell = (kind, text) => self.postMessage({ kind, text });

/** @returns {Promise<any>} */
const nextMessage = () => new Promise((resolve) => (self.onmessage = ({ data }) => resolve(data)));

/** @param {unknown} cause */
const crash = (cause) => tell("crashed", String(cause));

async function serve() {
  const parts = await nextMessage();
  const python = await startPython(parts, crash);
  if (parts.snapshot) await runProgram(python);
  else sendSnapshot(python);
}

/**
 * Starting Python and importing the recorder take seconds, and a copy of the memory after them restores in a moment.
 * @param {import("./interpreter.js").Python} python
 */
function sendSnapshot(python) {
  python.runPython("import _tickscope.page");
  const snapshot = python.makeMemorySnapshot();
  self.postMessage({ snapshot }, { transfer: [snapshot.buffer] });
}

/** @param {import("./interpreter.js").Python} python */
async function runProgram(python) {
  const page = python.pyimport("_tickscope.page");
  tell("ready");
  const { source, options, inputs, seed } = await nextMessage();
  /** @param {string} lines */
  const send = (lines) => tell("lines", lines);
  const refusal = page.run(source, python.toPy(options), python.toPy(inputs), seed, send);
  tell(refusal === undefined ? "done" : "refused", refusal);
}

self.addEventListener("messageerror", () => crash("a message could not be read"));
serve().catch(crash);
