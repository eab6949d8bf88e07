// The page's side of the hidden frame in which programs run. The browser keeps them in: the frame's origin is
// opaque, so it shares no storage with the page, and its policy allows no request.

/* global FRAME_NAME */

/**
 * @typedef {object} Interpreter A worker that has run no program.
 * @property {MessagePort} port
 * @property {() => void} end Kills it, and warms up the next.
 * @property {() => void} giveBack Keeps it for the next run, in place of `end`.
 * @property {() => void} closeSandbox
 */

const FRAME_MS = 20_000;
const START_MS = 60_000;

export class Sandbox {
  isOpen = true;
  #frame = newFrame();
  /** @type {Promise<void>} */
  #loaded;
  /** @type {Promise<MessagePort> | undefined} */
  #spare;

  /** @param {import("./download.js").Files} files */
  constructor(files) {
    this.#loaded = this.#load(files);
  }

  /** @returns {Promise<Interpreter>} */
  async take() {
    const starting = this.#spare ?? this.#startWorker();
    this.#spare = undefined;
    const port = await starting;
    return {
      port,
      end: () => this.#end(port),
      giveBack: () => this.#giveBack(port),
      closeSandbox: () => this.#close(),
    };
  }

  /** @param {import("./download.js").Files} files */
  async #load(files) {
    const loaded = new Promise((resolve) => this.#frame.addEventListener("load", resolve));
    // Not in the body, whose children are Yew's.
    document.documentElement.append(this.#frame);
    await within(START_MS, loaded);
    // A frame that failed to load fires `load` too, so only an answer tells.
    await within(FRAME_MS, this.#ask({ files }));
  }

  /** @returns {Promise<MessagePort>} */
  async #startWorker() {
    try {
      await this.#loaded;
      return await within(START_MS, this.#ask({}));
    } catch (cause) {
      this.#close();
      throw cause;
    }
  }

  /** @param {object} request @returns {Promise<MessagePort>} The port on which the frame said that it was ready. */
  #ask(request) {
    const { port1: port, port2: theirs } = new MessageChannel();
    // An opaque origin has no name to give here.
    this.#frame.contentWindow.postMessage(request, "*", [theirs]);
    return new Promise((resolve, reject) => {
      port.onmessage = ({ data }) => (data?.kind === "ready" ? resolve(port) : reject(new Error(data?.text)));
    });
  }

  /** @param {MessagePort} port */
  #end(port) {
    port.onmessage = null;
    port.postMessage("end");
    port.close();
    if (!this.isOpen) return;
    this.#spare ??= this.#startWorker();
    // If it fails, the sandbox closes and the next run opens another.
    this.#spare.catch(() => {});
  }

  /** @param {MessagePort} port */
  #giveBack(port) {
    if (this.#spare) this.#end(port);
    else this.#spare = Promise.resolve(port);
  }

  #close() {
    this.isOpen = false;
    this.#frame.remove();
  }
}

/** @returns {HTMLIFrameElement} */
function newFrame() {
  const frame = document.createElement("iframe");
  frame.setAttribute("sandbox", "allow-scripts");
  frame.hidden = true;
  frame.src = new URL(FRAME_NAME, import.meta.url).href;
  return frame;
}

/** @template T @param {number} ms @param {Promise<T>} promise @returns {Promise<T>} */
function within(ms, promise) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("the sandbox gave no answer")), ms);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
