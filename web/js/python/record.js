// Gives an interpreter its program and gathers the trace. The program can forge any message, so none is trusted.

import { namedError } from "./errors.js";

/** @typedef {{ source: string, options: string, inputs: string[], seed: number }} Program */
/** @typedef {{ limit?: "time" | "memory" | "size" | "stop", refusal?: string }} Ending */

const MOST_MS = 60_000;
const MOST_BYTES = 100e6;
/** The least that a message counts for, so that a flood of empty ones ends too. */
const MESSAGE_BYTES = 100;
const MOST_REFUSAL_LENGTH = 2000;

const encoder = new TextEncoder();

/**
 * @param {import("./sandbox.js").Interpreter} interpreter @param {Program} program @param {AbortSignal} signal
 * @returns {Promise<Uint8Array>}
 */
export async function record(interpreter, program, signal) {
  const trace = new Trace();
  const { limit, refusal } = await follow(interpreter.port, program, trace, signal);
  if (refusal !== undefined) throw namedError("Options", refusal);
  // The frame's whole process may have died, which looks the same from here.
  if (limit === "time") interpreter.closeSandbox();
  return trace.finish(limit);
}

/** @param {MessagePort} port @param {Program} program @param {Trace} trace @param {AbortSignal} signal @returns {Promise<Ending>} */
function follow(port, program, trace, signal) {
  return new Promise((resolve) => {
    /** @param {Ending} ending */
    const end = (ending) => {
      clearTimeout(timer);
      port.onmessage = null;
      resolve(ending);
    };
    const timer = setTimeout(() => end({ limit: "time" }), MOST_MS);
    if (signal.aborted) return end({});
    signal.addEventListener("abort", () => end({ limit: "stop" }));
    port.onmessage = ({ data }) => {
      const ending = receive(data, trace);
      if (ending) end(ending);
    };
    port.postMessage(program);
  });
}

/** @param {{ kind?: unknown, text?: unknown } | null} message @param {Trace} trace @returns {Ending | undefined} */
function receive(message, trace) {
  const text = typeof message?.text === "string" ? message.text : "";
  switch (message?.kind) {
    case "lines":
      return trace.add(text) ? undefined : { limit: "size" };
    case "done":
      return {};
    case "refused":
      return { refusal: text.slice(0, MOST_REFUSAL_LENGTH) };
    default:
      // The interpreter has crashed, which it does when it runs out of heap or stack.
      return { limit: "memory" };
  }
}

class Trace {
  /** @type {Uint8Array[]} */
  #pieces = [];
  #room = MOST_BYTES;

  /** @param {string} lines @returns {boolean} Whether there was room. */
  add(lines) {
    if (lines.length > this.#room) return false;
    const isWhole = lines === "" || lines.endsWith("\n");
    const piece = encoder.encode(isWhole ? lines : `${lines}\n`);
    this.#room -= Math.max(piece.length, MESSAGE_BYTES);
    if (this.#room < 0) return false;
    this.#pieces.push(piece);
    return true;
  }

  /** @param {Ending["limit"]} limit @returns {Uint8Array} */
  finish(limit) {
    if (limit) this.#pieces.push(encoder.encode(`${JSON.stringify({ ev: "step", kind: "limit", text: limit })}\n`));
    const whole = new Uint8Array(this.#pieces.reduce((size, piece) => size + piece.length, 0));
    let offset = 0;
    for (const piece of this.#pieces) {
      whole.set(piece, offset);
      offset += piece.length;
    }
    return whole;
  }
}
