// Prints a built site as one HTML file that fetches nothing: node scripts/single-file.mjs dist >tickscope.html

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { transformSync } from "esbuild";

/** @param {string} name @returns {Buffer} */
const read = (name) => readFileSync(join(process.argv[2], name));

/** @param {string} text @returns {string} The source by which a policy allows exactly this text. */
const hashOf = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/** @param {string} text @param {RegExp} pattern @returns {string} The first group of the first match. */
function find(text, pattern) {
  const found = text.match(pattern);
  if (!found) throw new Error(`The built site has nothing like ${pattern}.`);
  return found[1];
}

/** @param {string} tag @param {string} name @returns {string} */
const attribute = (tag, name) => find(tag, new RegExp(`\\s${name}="([^"]*)"`));

/** Runs in the page. @param {string} id That of an element with gzip in base64. @returns {Response} */
function unpacked(id) {
  const text = atob(document.getElementById(id).textContent);
  const packed = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")));
}

/**
 * Runs in the page, in place of web/start.js.
 * @param {{ default: (options: { module_or_path: ArrayBuffer }) => Promise<unknown>, rest?: import("../web/js/rest.js").Rest }} glue
 */
async function start({ default: init, rest }) {
  try {
    const module = rest && (await WebAssembly.compile(await unpacked("rest").arrayBuffer()));
    if (rest) rest.atOnce = () => module;
    await init({ module_or_path: await unpacked("wasm").arrayBuffer() });
    rest?.join(module);
  } catch (cause) {
    document.getElementById("not-started")?.removeAttribute("hidden");
    throw cause;
  }
}

/**
 * Runs in the page too. Python is left out, being many times the size of the rest.
 * @param {() => object} makeEditor
 */
function offerModules(makeEditor) {
  const refuse = () => Promise.reject(Object.assign(new Error("The single file has no Python."), { name: "Unavailable" }));
  /** @type {object | undefined} */
  let editor;
  const modules = {
    editor: () => (editor ??= makeEditor()),
    python: () => ({ run: () => ({ done: refuse(), stop() {} }) }),
    lessons: async () => ({ files: await unpacked("lessons").text() }),
    korean: async () => ({ files: await unpacked("korean").text() }),
  };
  globalThis.tickscopeLoad = async (/** @type {keyof typeof modules} */ name) => modules[name]();
}

/** @param {string} id @param {string | Buffer} content @returns {string} */
const packedElement = (id, content) => `<script type="application/gzip" id="${id}">${gzipSync(content, { level: 9 }).toString("base64")}</script>`;

/** @param {string} module @returns {string} A function that runs the module and gives its exports. */
function asFunction(module) {
  const { code } = transformSync(module, { format: "iife", globalName: "exported", minify: true, logLevel: "error" });
  return `() => {${code}return exported;}`;
}

/** @param {string} glue @param {string} editor @returns {string} */
function scriptFrom(glue, editor) {
  const code = `${unpacked}\n(${offerModules})(${asFunction(editor)});\nawait (${start})((${asFunction(glue)})());`;
  if (/^import\b|<\/script|<!--/im.test(code)) throw new Error("The site has text that cannot go in an inline script.");
  return code;
}

/** @param {string} policy The site's. @param {Record<string, string>} sources @returns {string} */
function policyFor(policy, sources) {
  return policy.replace(/([\w-]+) 'self'/g, (_, directive) => `${directive} ${sources[directive] ?? "'none'"}`);
}

const page = read("index.html").toString();
const links = page.match(/<link\b[^>]*>/g);
/** @param {string} rel @returns {Buffer[]} */
const linked = (rel) => links.filter((link) => attribute(link, "rel") === rel).map((link) => read(attribute(link, "href")));

const loader = find(page, /(<script\b[^>]*data-wasm[^>]*><\/script>)/);
const script = scriptFrom(read(attribute(loader, "data-glue")).toString(), read(attribute(loader, "data-editor")).toString());
const style = linked("stylesheet").join("");
const inlined = [
  `<link rel="icon" href="data:image/svg+xml;base64,${linked("icon")[0].toString("base64")}" />`,
  `<style>${style}</style>`,
  ...["wasm", "rest"].filter((name) => loader.includes(` data-${name}=`)).map((name) => packedElement(name, read(attribute(loader, `data-${name}`)))),
  ...["lessons", "korean"].map((name) => packedElement(name, JSON.parse(find(read(attribute(loader, `data-${name}`)).toString(), /= (".*");/s)))),
  `<script type="text/plain" id="licenses">${read("editor-licenses.txt")}</script>`,
  `<script type="module">${script}</script>`,
];
const sources = { "script-src": hashOf(script), "style-src": hashOf(style), "img-src": "data:" };

// Replacements are functions, since `$` in a replacement string is a pattern.
process.stdout.write(
  page
    .replace(/\s*<link\b[^>]*>/g, "")
    .replace(/default-src[^"]*/, (policy) => policyFor(policy, sources))
    .replace(loader, () => inlined.join("\n")),
);
