// The sandboxed frame's script. It keeps Python's files, and starts a worker for each port that the page sends.

/** @type {Promise<{ script: string, parts: import("./interpreter.js").Parts }>} */
let prepared;

// Any site can frame this file without a sandbox, and its script would then run with our origin's storage.
if (window.origin === "null") window.addEventListener("message", answer);

/** @param {MessageEvent} event */
function answer({ source, data, ports: [port] }) {
  if (source !== window.parent) return;
  if (data.files) {
    prepared = prepare(data.files);
    port.postMessage({ kind: "ready" });
  } else {
    startWorker(port).catch((cause) => port.postMessage({ kind: "crashed", text: String(cause) }));
  }
}

/** @param {import("../download.js").Files} files @returns {typeof prepared} */
async function prepare({ worker, wasm, stdlib, recorder }) {
  // A worker from a blob inherits this frame's origin and policy.
  const script = URL.createObjectURL(new Blob([worker], { type: "text/javascript" }));
  const module = await WebAssembly.compile(wasm);
  const snapshot = await makeSnapshot(script, { module, stdlib, recorder });
  return { script, parts: { module, stdlib, recorder, snapshot } };
}

/** @param {string} script @param {import("./interpreter.js").Parts} parts @returns {Promise<Uint8Array>} */
function makeSnapshot(script, parts) {
  const worker = new Worker(script);
  const made = new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.snapshot ? resolve(data.snapshot) : reject(new Error(data.text)));
    worker.onerror = ({ message }) => reject(new Error(message));
  });
  worker.postMessage(parts);
  return made.finally(() => worker.terminate());
}

/** @param {MessagePort} port */
async function startWorker(port) {
  const { script, parts } = await prepared;
  const worker = new Worker(script);
  worker.onmessage = ({ data }) => port.postMessage(data);
  worker.onerror = ({ message }) => port.postMessage({ kind: "crashed", text: message });
  port.onmessage = ({ data }) => (data === "end" ? worker.terminate() : worker.postMessage(data));
  worker.postMessage(parts);
}
