// Adds what loads on demand to a site that Trunk has built: node scripts/bundle.mjs [FOLDER]
// The files lie side by side, since the command line serves no subfolder.

import { createHash } from "node:crypto";
import { readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync, transformSync } from "esbuild";
import { bundleLicenses, pythonLicenses } from "./licenses.mjs";
import { joiningGlue, splitWasm } from "./split.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const site = process.argv[2] ?? process.env.TRUNK_STAGING_DIR;

/** @param {string} name @returns {Buffer} */
const fromPyodide = (name) => readFileSync(join(root, "node_modules/pyodide", name));

/** Writes a file under a name that changes with its content. @param {string} name @param {string | Buffer} content */
function emit(name, content) {
  const hash = createHash("sha256").update(content).digest("hex").slice(0, 16);
  const hashed = name.replace(".", `-${hash}.`);
  writeFileSync(join(site, hashed), content);
  return { name: hashed, size: Buffer.byteLength(content) };
}

/** @param {(page: string) => string} change */
function editPage(change) {
  const path = join(site, "index.html");
  writeFileSync(path, change(readFileSync(path, "utf8")));
}

/** @param {string} entry @param {import("esbuild").BuildOptions} options @returns {{ code: string, inputs: string[] }} */
function bundle(entry, options) {
  const common = { absWorkingDir: root, entryPoints: [`web/js/${entry}`], bundle: true, minify: true, target: "es2022" };
  const { outputFiles, metafile } = buildSync({ ...common, ...options, write: false, metafile: true });
  return { code: outputFiles[0].text, inputs: Object.keys(metafile.inputs).map((path) => join(root, path)) };
}

/** @returns {string} The module's name. */
function addEditor() {
  const { code, inputs } = bundle("editor/main.js", { format: "esm" });
  writeFileSync(join(site, "editor-licenses.txt"), bundleLicenses(inputs));
  return emit("editor.js", code).name;
}

/** @returns {string} The module's name. */
function addPython() {
  const downloads = {
    worker: emit("python-worker.js", workerScript()),
    wasm: emit("python-interpreter.wasm", fromPyodide("pyodide.asm.wasm")),
    stdlib: emit("python-stdlib.zip", fromPyodide("python_stdlib.zip")),
    recorder: emit("python-recorder.json", packedRecorder()),
  };
  const frame = emit("python-sandbox.html", framePage());
  const define = { DOWNLOADS: JSON.stringify(downloads), FRAME_NAME: JSON.stringify(frame.name) };
  writeFileSync(join(site, "python-licenses.txt"), pythonLicenses(JSON.parse(fromPyodide("package.json").toString()).version));
  return emit("python.js", bundle("python/main.js", { format: "esm", define }).code).name;
}

/** A classic script, since Chromium starts no module worker from a blob in an opaque origin. @returns {string} */
function workerScript() {
  const define = {
    LOCK_INFO: JSON.stringify(JSON.parse(fromPyodide("pyodide-lock.json").toString()).info),
    "import.meta.url": '"file:///"',
    // Pyodide refuses a worker in which this works, though once bundled it imports nothing.
    "globalThis.importScripts": "undefined",
  };
  return bundle("python/inside/worker.js", { format: "iife", define, external: ["node:*", "ws"], logOverride: { "direct-eval": "silent" } }).code;
}

/** Its script is inline, since a policy that let it load one would let a program send a request. @returns {string} */
function framePage() {
  const { code } = bundle("python/inside/frame.js", { format: "iife" });
  const hash = createHash("sha256").update(code).digest("base64");
  const policy = `default-src 'none'; script-src 'sha256-${hash}' 'wasm-unsafe-eval'; worker-src blob:; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<meta charset="utf-8" />
<meta http-equiv="Content-Security-Policy" content="${policy}" />
<title>Tickscope's sandbox for Python</title>
<script>${code}</script>
`;
}

/** @returns {string} JSON, with each file's text by its path. */
function packedRecorder() {
  const files = filesIn("crates/record/python/_tickscope", /\.py$/).map(([path, text]) => [`_tickscope/${path}`, text]);
  return JSON.stringify(Object.fromEntries(files));
}

/** @param {string} folder @param {RegExp} pattern @returns {[string, string][]} The path and text of each file that fits. */
function filesIn(folder, pattern) {
  const paths = readdirSync(join(root, folder), { recursive: true, encoding: "utf8" }).map((path) => path.replaceAll(sep, "/"));
  return paths.filter((path) => pattern.test(path)).sort().map((path) => [path, readFileSync(join(root, folder, path), "utf8")]);
}

/** @param {string} name @param {string[][]} files @returns {string} The module's name. */
const emitFiles = (name, files) => emit(name, `export const files = ${JSON.stringify(JSON.stringify(files))};\n`).name;

/** Each file is named as the macro `translation` names it. @returns {string} The module's name. */
function addKorean() {
  const crates = ["web", ...readdirSync(join(root, "crates")).map((name) => `crates/${name}`)];
  const ofCrate = (/** @type {string} */ folder) =>
    filesIn(folder, /\bko\b.*ftl$/).map(([path, text]) => [`tickscope-${basename(folder)}/${path}`, text]);
  return emitFiles("korean.js", crates.flatMap(ofCrate));
}

/** It packs the files that the site has by now, so it comes last. @returns {string} The module's name. */
function addScorm() {
  const names = readdirSync(site, { withFileTypes: true }).filter((entry) => entry.isFile()).map((entry) => entry.name);
  const isPythons = (/** @type {string} */ name) => name.startsWith("python");
  const define = {
    SITE_FILES: JSON.stringify({ page: names.filter((name) => !isPythons(name)), python: names.filter(isPythons) }),
    LAUNCH_SCRIPT: JSON.stringify(bundle("scorm/launch.js", { format: "iife" }).code),
  };
  const { code, inputs } = bundle("scorm/main.js", { format: "esm", define });
  writeFileSync(join(site, "scorm-licenses.txt"), bundleLicenses(inputs));
  return emit("scorm.js", code).name;
}

/** @param {string} binaryen The folder of its programs. @returns {string} The name of the wasm's second file. */
function addRest(binaryen) {
  const own = (/** @type {string} */ ending) => readdirSync(site).find((name) => name.startsWith("tickscope-page") && name.endsWith(ending));
  const [first, rest] = splitWasm(binaryen, join(site, own(".wasm")));
  replaceFile(own(".js"), "page.js", joiningGlue(readFileSync(join(site, own(".js")), "utf8")));
  replaceFile(own(".wasm"), "page.wasm", first);
  return emit("rest.wasm", rest).name;
}

/** @param {string} old @param {string} name @param {string | Buffer} content */
function replaceFile(old, name, content) {
  rmSync(join(site, old));
  editPage((page) => page.replaceAll(old, emit(name, content).name));
}

/** One sheet with no comments gzips to half as much. @param {string} page @returns {string} */
function joinSheets(page) {
  const links = [...page.matchAll(/<link rel="stylesheet" href="(.*?)"\/>/g)];
  const sheets = links.map(([, name]) => join(site, name));
  const { code } = transformSync(sheets.map((sheet) => readFileSync(sheet, "utf8")).join(""), { loader: "css", minifyWhitespace: true });
  const joined = `<link rel="stylesheet" href="./${emit("page.css", code).name}"/>`;
  sheets.forEach((sheet) => rmSync(sheet));
  return page.slice(0, links[0].index) + joined + page.slice(links.at(-1).index + links.at(-1)[0].length);
}

/** Tells web/start.js the modules' names. @param {Record<string, string>} modules */
function nameInPage(modules) {
  const names = Object.entries(modules).map(([name, file]) => ` data-${name}="./${file}"`);
  editPage((page) => {
    if (!page.includes(" data-glue=")) throw new Error(`The page in ${site} has no loader, or is not Trunk's.`);
    return page.replace(" data-glue=", `${names.join("")} data-glue=`);
  });
}

function addReloading() {
  const { name } = emit("reload.js", bundle("reload.js", { format: "iife" }).code);
  editPage((page) => page.replace("</head>", `<script defer src="./${name}"></script></head>`));
}

const { TRUNK_PROFILE: profile, TICKSCOPE_BINARYEN: binaryen } = process.env;
if (profile === "release") editPage(joinSheets);
// Or a browser might keep an older one, which does not know of every part.
replaceFile("start.js", "start.js", readFileSync(join(site, "start.js")));
if (profile === "release" && binaryen) nameInPage({ rest: addRest(binaryen) });
const lessons = emitFiles("lessons.js", filesIn("lessons", /\.lesson$/));
nameInPage({ editor: addEditor(), python: addPython(), lessons, korean: addKorean(), scorm: addScorm() });
if (process.env.TICKSCOPE_RELOAD) addReloading();
