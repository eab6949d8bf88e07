// The wheel and `./dev install`, each from a folder outside the checkout.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../e2e/site.mjs";
import { emptyFolder, packaged, run, version } from "./outside.mjs";

/** Records a game with the installed command, and fetches the page that it serves. */
async function recordsAndServes(folder, tickscope) {
  copyFileSync(join(root, "tests/record/games/camera.py"), join(folder, "game.py"));
  run(folder, [tickscope, "record", "--entity", "Ship", "--alive", "afloat", "--tick", "tide", "--", "python3", "game.py"], { status: 1 });
  const server = spawn(tickscope, ["open", "--no-browser", "--port", "0", "trace.jsonl"], { cwd: folder });
  try {
    const address = String((await once(server.stdout, "data"))[0]).trim();
    const [wasm] = (await (await fetch(address)).text()).match(/[\w-]+\.wasm/);
    assert.equal((await fetch(new URL(wasm, address))).headers.get("content-type"), "application/wasm");
  } finally {
    server.kill();
  }
}

test("pip install gives the command line, the page and the library", async () => {
  const folder = emptyFolder();
  const wheel = readdirSync(packaged("")).find((name) => name.endsWith(".whl"));
  run(folder, ["python3", "-m", "venv", "venv"]);
  const python = (...args) => run(folder, [join(folder, "venv/bin/python"), ...args]);
  python("-m", "pip", "install", "--no-index", packaged(wheel));
  const fields = "import tickscope, importlib.metadata as m; d = m.metadata('tickscope'); print(tickscope.is_on(), d['Version'], d['Requires-Python'], d['License-Expression'])";
  assert.equal(python("-c", fields), `False ${version} >=3.9 MIT OR Apache-2.0\n`);
  await recordsAndServes(folder, join(folder, "venv/bin/tickscope"));
});

test("./dev install gives a command line with the page inside", async () => {
  const folder = emptyFolder();
  run(root, ["./dev", "install", "--debug", "--root", folder]);
  await recordsAndServes(folder, join(folder, "bin/tickscope"));
});
