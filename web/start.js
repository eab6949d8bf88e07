// Loads the wasm, which draws the page, and the modules of web/js/ when the page asks for them.
// Not a module, so that it runs from file:// too and can say what is wrong.

/** @param {DOMStringMap} files The names that Trunk gave the glue and the wasm. */
async function start({ glue, wasm }) {
  // In a sandboxed frame this script counts as foreign, and its imports have no base.
  const { default: init } = await import(new URL(glue, document.baseURI).href);
  await init({ module_or_path: wasm });
}

/** @param {DOMStringMap} files @returns {(name: "editor" | "python" | "lessons" | "korean" | "scorm") => Promise<object>} */
function loaderOf(files) {
  const failures = { editor: 0, python: 0, lessons: 0, korean: 0, scorm: 0 };
  return async (name) => {
    const url = new URL(files[name], document.baseURI);
    // A browser remembers that an import failed, so another try needs another address.
    if (failures[name] > 0) url.search = `try=${failures[name]}`;
    try {
      return await import(url.href);
    } catch (cause) {
      failures[name] += 1;
      throw Object.assign(new Error(`The module "${name}" did not load.`, { cause }), { name: "NotLoaded" });
    }
  };
}

/** Only where the page is sure to open on the first screen. */
function showPuzzle() {
  const isBare = location.search + location.hash === "";
  if (!isBare || Object.keys(localStorage).some((key) => key.startsWith("tickscope."))) return;
  const language = navigator.languages.map((tag) => tag.split("-")[0]).find((tag) => ["en", "ko"].includes(tag));
  document.querySelector(`#waiting > [lang=${language ?? "en"}]`)?.removeAttribute("hidden");
}

globalThis.tickscopeLoad = loaderOf(document.currentScript.dataset);

start(document.currentScript.dataset).catch((cause) => {
  const isSandboxed = window.origin === "null" && location.protocol.startsWith("http");
  document.getElementById(isSandboxed ? "sandboxed" : "not-started")?.removeAttribute("hidden");
  throw cause;
});

try {
  showPuzzle();
} catch {
  // The browser refuses storage.
}
