// Runs a program under the recorder, as `tickscopeLoad("python")` gives it.

import { download, forgetDownload } from "./download.js";
import { namedError } from "./errors.js";
import { record } from "./record.js";
import { Sandbox } from "./sandbox.js";

/** @typedef {import("./record.js").Program} Program */
/** @typedef {(fraction: number | null) => void} OnProgress */

/** @type {Sandbox | undefined} */
let sandbox;

/**
 * @param {Program} program
 * @param {OnProgress} onProgress Gets the part that is downloaded, and then null once the program runs.
 * @returns {{ done: Promise<Uint8Array>, stop: () => void }} `done` gives the trace.
 */
export function run({ source, options, inputs, seed }, onProgress) {
  const stopper = new AbortController();
  const { signal } = stopper;
  /** @type {OnProgress} */
  const report = (fraction) => {
    if (!signal.aborted) onProgress(fraction);
  };
  const done = startAndRecord({ source, options, inputs, seed }, report, signal);
  return { done, stop: () => stopper.abort() };
}

/** @param {Program} program @param {OnProgress} report @param {AbortSignal} signal @returns {Promise<Uint8Array>} */
async function startAndRecord(program, report, signal) {
  const starting = start(report);
  const stopped = new Promise((resolve) => signal.addEventListener("abort", resolve));
  await Promise.race([starting, stopped]);
  if (signal.aborted) {
    starting.then((unused) => unused.giveBack()).catch(() => {});
    return new Uint8Array();
  }
  const interpreter = await starting;
  try {
    report(null);
    return await record(interpreter, program, signal);
  } finally {
    interpreter.end();
  }
}

/** @param {OnProgress} report @returns {Promise<import("./sandbox.js").Interpreter>} */
async function start(report) {
  try {
    const files = await download(report);
    if (!sandbox?.isOpen) sandbox = new Sandbox(files);
    return await sandbox.take();
  } catch (cause) {
    // The bytes may be at fault, as when a proxy answers with a page of its own.
    forgetDownload();
    throw namedError("NotLoaded", `Python did not load: ${cause.message}`);
  }
}
