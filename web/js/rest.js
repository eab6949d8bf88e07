// Joins the wasm's second file to its first; see tools/split. scripts/bundle.mjs puts this beside wasm-bindgen's glue.

export class Rest {
  isJoined = false;

  /** Gives the second file without waiting. Whoever starts the page sets it. @type {() => WebAssembly.Module} */
  atOnce;

  /** The first file calls one of these in place of each function that it lacks. A name is an index in its table. */
  placeholders = new Proxy({}, { get: (_, index) => this.#placeholder(Number(index)) });

  #first;

  /** @param {() => WebAssembly.Exports} first Gives the first file's exports, once it has started. */
  constructor(first) {
    this.#first = first;
  }

  /** Starting it puts its functions into the first file's table, and its data into memory. @param {WebAssembly.Module} module */
  join(module) {
    if (!this.isJoined) new WebAssembly.Instance(module, { primary: this.#first() });
    this.isJoined = true;
  }

  /** @param {number} index @returns {(...args: unknown[]) => unknown} */
  #placeholder(index) {
    return (...args) => {
      const module = this.atOnce();
      this.join(module);
      const { name } = WebAssembly.Module.imports(module).find(({ kind }) => kind === "table");
      return /** @type {WebAssembly.Table} */ (this.#first()[name]).get(index)(...args);
    };
  }
}
