// Loads the wasm, which draws the page, and the modules of web/js/ when the page asks for them.
// Not a module, so that it runs from file:// too and can say what is wrong.

/** @param {DOMStringMap} files The names of the glue, the wasm and, where that is split, its second file. */
async function start({ glue, wasm, rest: second }) {
  // In a sandboxed frame this script counts as foreign, and its imports have no base.
  const imported = import(new URL(glue, document.baseURI).href);
  const [{ default: init, rest }, module] = await Promise.all([imported, second && !isNewcomer() && compile(second)]);
  if (module) {
    rest.atOnce = () => module;
  } else if (second) {
    rest.atOnce = () => compileAtOnce(second);
    globalThis.tickscopeRest = { isMissing: () => !rest.isJoined, load: async () => rest.join(await compile(second)) };
  }
  await init({ module_or_path: wasm });
  if (module) rest.join(module);
}

/** Not streamed, since a learning system may serve wasm under any type. @param {string} name @returns {Promise<WebAssembly.Module>} */
async function compile(name) {
  const response = await fetch(name);
  return WebAssembly.compile(await response.arrayBuffer());
}

/**
 * The page waits for the second file before it leaves the first screen. But which code that screen runs depends on what the
 * compiler has inlined, and a short freeze is better than a crash.
 * @param {string} name @returns {WebAssembly.Module}
 */
function compileAtOnce(name) {
  const request = new XMLHttpRequest();
  request.open("GET", name, false);
  // Such a request gives only text. In this encoding, a character's low byte is the file's.
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  return new WebAssembly.Module(Uint8Array.from(request.responseText, (character) => character.charCodeAt(0)));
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

/** Whether the page is sure to open on the first screen. @returns {boolean} */
function isNewcomer() {
  try {
    return location.search + location.hash === "" && !Object.keys(localStorage).some((key) => key.startsWith("tickscope."));
  } catch {
    // The browser refuses storage.
    return false;
  }
}

function showPuzzle() {
  const language = navigator.languages.map((tag) => tag.split("-")[0]).find((tag) => ["en", "ko"].includes(tag));
  document.querySelector(`#waiting > [lang=${language ?? "en"}]`)?.removeAttribute("hidden");
}

globalThis.tickscopeLoad = loaderOf(document.currentScript.dataset);

start(document.currentScript.dataset).catch((cause) => {
  const isSandboxed = window.origin === "null" && location.protocol.startsWith("http");
  document.getElementById(isSandboxed ? "sandboxed" : "not-started")?.removeAttribute("hidden");
  throw cause;
});

if (isNewcomer()) showPuzzle();
