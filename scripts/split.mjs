// Splits the wasm of a site that Trunk has built for release, and teaches its glue to join the two files.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));

/** @param {string[]} args @returns {string} What it prints. */
const cargo = (args) => execFileSync("cargo", args, { cwd: root, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

/** @param {string} binaryen The folder of its programs. @param {string} wasm The site's. @returns {Buffer[]} The first file and the rest. */
export function splitWasm(binaryen, wasm) {
  const { target_directory: target } = JSON.parse(cargo(["metadata", "--no-deps", "--format-version=1"]));
  const linked = join(target, "wasm32-unknown-unknown/site/tickscope-page.wasm");
  const folder = mkdtempSync(join(tmpdir(), "tickscope-"));
  const parts = ["first.wasm", "rest.wasm"].map((name) => join(folder, name));
  try {
    cargo(["run", "--quiet", "--locked", "-p", "tickscope-split", "--", binaryen, linked, wasm, ...parts]);
    return parts.map((path) => readFileSync(path));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** @param {string} glue wasm-bindgen's, which has no way to be given more imports. @returns {string} The same, exporting `rest`. */
export function joiningGlue(glue) {
  const ownImports = "= __wbg_get_imports();";
  if (!glue.includes(ownImports)) throw new Error(`wasm-bindgen's glue no longer has "${ownImports}".`);
  const contents = `
    import { Rest } from "./web/js/rest.js";
    export const rest = new Rest(() => wasm);
    ${glue.replaceAll(ownImports, "= { ...__wbg_get_imports(), placeholder: rest.placeholders };")}`;
  const options = { stdin: { contents, resolveDir: root }, bundle: true, minify: true, target: "es2022" };
  return buildSync({ ...options, format: "esm", write: false }).outputFiles[0].text;
}
