// The Unity package and the Godot addon. Unity itself is not run; `tests/record/godot` runs the addon in the editor.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { emptyFolder, packaged, run, version } from "./outside.mjs";

test("the Unity package has its manifest, its assembly, and a .meta of its own for each file", () => {
  const folder = emptyFolder();
  run(folder, ["tar", "--strip-components=1", "-xzf", packaged(`org.tickscope.recorder-${version}.tgz`)]);
  const read = (name) => readFileSync(join(folder, name), "utf8");
  const files = readdirSync(folder).filter((name) => !name.endsWith(".meta"));
  assert.deepEqual(files.sort(), ["LICENSE-APACHE", "LICENSE-MIT", "Tickscope.asmdef", "Tickscope.cs", "package.json"]);
  assert.equal(new Set(files.map((name) => read(`${name}.meta`).match(/^guid: ([0-9a-f]{32})$/m)[1])).size, files.length);
  assert.equal(JSON.parse(read("package.json")).version, version);
  run(folder, ["csc", "-target:library", `-out:${JSON.parse(read("Tickscope.asmdef")).name}.dll`, "-langversion:9", "Tickscope.cs"]);
});

test("the Godot addon unpacks into addons/tickscope", () => {
  const folder = emptyFolder();
  run(folder, ["python3", "-m", "zipfile", "--extract", packaged(`tickscope-godot-${version}.zip`), "."]);
  const addon = join(folder, "addons/tickscope");
  assert.deepEqual(readdirSync(addon).sort(), ["autoload.gd", "plugin.cfg", "plugin.gd"]);
  assert.ok(readFileSync(join(addon, "plugin.cfg"), "utf8").includes(`version="${version}"`));
});
