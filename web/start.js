// Loads the wasm, which draws the page. Not a module, so that it runs from file:// too and can say what is wrong.

/** @param {DOMStringMap} files The names that Trunk gave the glue and the wasm. */
async function start({ glue, wasm }) {
  // In a sandboxed frame this script counts as foreign, and its imports have no base.
  const { default: init } = await import(new URL(glue, document.baseURI).href);
  await init({ module_or_path: wasm });
}

start(document.currentScript.dataset).catch((cause) => {
  const isSandboxed = window.origin === "null" && location.protocol.startsWith("http");
  document.getElementById(isSandboxed ? "sandboxed" : "not-started")?.removeAttribute("hidden");
  throw cause;
});
