// The licences of what scripts/bundle.mjs puts in the site.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

/** Pyodide's package has no licence files, so copies are kept here. */
const KEPT = new URL("../web/js/licenses/", import.meta.url);

/** @param {string} title @param {string} text @returns {string} */
const section = (title, text) => `==== ${title} ====\n\n${text.trim()}\n\n`;

/** @param {string[]} inputs The path of every file in the bundle. @returns {string} */
export function bundleLicenses(inputs) {
  const folders = inputs.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  return [...new Set(folders)].sort().map(licenseOfPackage).join("");
}

/** @param {string} folder @returns {string} */
function licenseOfPackage(folder) {
  const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  return section(`${name} ${version}`, readFileSync(join(folder, "LICENSE"), "utf8"));
}

/** @param {string} version Pyodide's. @returns {string} */
export function pythonLicenses(version) {
  const notice = `Python in this site is Pyodide ${version}, whose source is at https://github.com/pyodide/pyodide.
It is CPython, built with Emscripten (MIT licence, https://github.com/emscripten-core/emscripten). The libraries that
CPython links, such as Expat, libffi and zlib, have their notices at https://docs.python.org/3/license.html.\n\n`;
  const names = readdirSync(KEPT).sort();
  return notice + names.map((name) => section(name.replace(/\.txt$/, ""), readFileSync(new URL(name, KEPT), "utf8"))).join("");
}
