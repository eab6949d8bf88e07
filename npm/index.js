// The package's face. The wasm checks the arguments; this refuses what the generated glue would fail on obscurely:
// a call before `init`, and a recording that is freed or is none.

import load, * as wasm from "./tickscope.js";

let loaded = false;

/** @type {typeof import("./index.js").default} */
export default async function init(options) {
  await load(options);
  loaded = true;
}

/** @returns {typeof wasm} */
function core() {
  if (!loaded) throw new TypeError("Tickscope is not loaded yet. Call `await init()` first.");
  return wasm;
}

/** @type {typeof import("./index.js").runScenario} */
export const runScenario = (text, switches) => new Recording(core().runScenario(text, switches));
/** @type {typeof import("./index.js").openTrace} */
export const openTrace = (trace, skipBroken) => new Recording(core().openTrace(trace, skipBroken));
/** @type {typeof import("./index.js").search} */
export const search = (system, switches, seed) => core().search(system, switches, seed);

/** Typed and documented in index.d.ts. */
export class Recording {
  /** @type {wasm.Recording | null} */
  #inner;

  /** @param {wasm.Recording} inner */
  constructor(inner) {
    if (!(inner instanceof wasm.Recording)) throw new TypeError("A Recording comes from `runScenario` or `openTrace`.");
    this.#inner = inner;
  }

  /** @returns {wasm.Recording} */
  get #live() {
    if (!this.#inner) throw new TypeError("This Recording was freed.");
    return this.#inner;
  }

  get steps() { return this.#live.steps; }
  stateAt(step) { return this.#live.stateAt(step); }
  lines() { return this.#live.lines(); }
  flow(subject, step) { return this.#live.flow(subject, step); }
  findings() { return this.#live.findings(); }
  report() { return this.#live.report(); }
  why(question, step) { return this.#live.why(question, step); }
  runTo(breakpoint, from, backward) { return this.#live.runTo(breakpoint, from, backward); }
  findLives(labelOrId) { return this.#live.findLives(labelOrId); }
  toTrace() { return this.#live.toTrace(); }

  compare(other) {
    if (!(other instanceof Recording)) throw new TypeError("`other` must be a Recording.");
    return this.#live.compare(other.#live);
  }

  free() {
    this.#inner?.free();
    this.#inner = null;
  }
}
