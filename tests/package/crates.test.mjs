// The packaged crates' own tests, and `cargo install --git`. Both share the checkout's built dependencies.

import assert from "node:assert/strict";
import { copyFileSync, cpSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { root } from "../e2e/site.mjs";
import { emptyFolder, packaged, run, version } from "./outside.mjs";

const env = { CARGO_TARGET_DIR: join(root, "target"), CARGO_PROFILE_DEV_DEBUG: "line-tables-only", CARGO_INCREMENTAL: "0" };

test("each crate has its README and licences, and passes its tests with no checkout", () => {
  const folder = emptyFolder();
  const libraries = [...readdirSync(join(root, "crates")), "core"].map((layer) => `tickscope-${layer}`);
  const crates = [...libraries, "tickscope", "tickscope-recorder"].map((name) => `${name}-${version}`);
  for (const crate of crates) {
    // Without -m every file has one old date, and cargo would take an earlier build for this one.
    run(folder, ["tar", "-xzmf", packaged(`${crate}.crate`)]);
    assert.match(readFileSync(join(folder, crate, "README.md"), "utf8"), /^# tickscope/);
    for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) {
      assert.equal(readFileSync(join(folder, crate, licence), "utf8"), readFileSync(join(root, licence), "utf8"));
    }
  }
  const patch = `[patch.crates-io]\n${libraries.map((name) => `${name}.path = "${name}-${version}"\n`).join("")}`;
  writeFileSync(join(folder, "Cargo.toml"), `[workspace]\nresolver = "3"\nmembers = ${JSON.stringify(crates)}\n${patch}`);
  copyFileSync(join(root, "Cargo.lock"), join(folder, "Cargo.lock"));
  assert.match(run(folder, ["cargo", "test", "--offline"], { env }), /README|Readme/);
});

/** A repository of the tree as it is now, whatever is committed and however git is set up. */
function repository() {
  const folder = emptyFolder();
  const isSource = (path) => ![".git", "target", "node_modules", "dist"].includes(basename(path));
  for (const name of readdirSync(root).filter((name) => isSource(name) && name !== "packages")) {
    cpSync(join(root, name), join(folder, name), { recursive: true, verbatimSymlinks: true, filter: isSource });
  }
  const git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"];
  for (const args of [["init"], ["add", "."], ["commit", "--quiet", "-m", "Test"]]) {
    run(folder, [...git, ...args], { env: { GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" } });
  }
  return pathToFileURL(folder).href;
}

test("cargo install --git gives a tickscope that works, and that bash completes", () => {
  const folder = emptyFolder();
  run(folder, ["cargo", "install", "--debug", "--locked", "--root", ".", "--git", repository(), "tickscope"], { env });
  const shell = (line, status) =>
    run(folder, ["bash", "-c", line], { status, env: { PATH: `${join(folder, "bin")}:${process.env.PATH}` } });
  assert.equal(shell("tickscope --version"), `tickscope ${version}\n`);
  assert.match(shell("tickscope --help"), /record.*run.*check.*open.*compare.*search.*lesson.*completions.*Exit status/s);
  shell("tickscope search arena --set target=slot >bug.tick", 1);
  assert.match(shell("tickscope run bug.tick", 1), /wrong-occupant/);
  shell("tickscope run bug.tick --set target=handle");
  copyFileSync(join(root, "tests/record/games/camera.py"), join(folder, "game.py"));
  shell("tickscope record --entity Ship --alive afloat --tick tide -- python3 game.py", 1);
  assert.match(shell("tickscope open trace.jsonl 2>&1", 2), /built without the page.*dev install/s);
  const complete = "COMP_WORDS=(tickscope run --rec) COMP_CWORD=2; _tickscope tickscope --rec run; echo $COMPREPLY";
  assert.equal(shell(`eval "$(tickscope completions bash)"; ${complete}`), "--record\n");
});
