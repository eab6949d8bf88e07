// Several files at once, folders, and files that change.

import assert from "node:assert/strict";
import { appendFileSync, mkdirSync, mkdtempSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { button, pageTests, panel, root, shows } from "./site.mjs";

const test = pageTests();
const title = (page) => page.locator(".document");
const status = (page) => page.locator(".status-area");
const TRACE = '{"ev":"spawn","id":1,"label":"Wolf","at":"src/Game.hx:2"}\n';

/** Writes the files into a new folder, and gives its path. */
function folderOf(files) {
  const folder = mkdtempSync(join(tmpdir(), "tickscope-"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/** Drops real files and folders, as from a file manager. */
async function drop(page, files) {
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 600, y: 400, data: { items: [], files, dragOperationsMask: 1 } });
  }
}

test("a project's folder opens its trace, with the source that the trace names", async (page) => {
  const project = { "Game.csproj": "<Project />", "package.json": "{}", "logs/run.jsonl": TRACE, "src/Game.hx": "class Game {\n  spawnWolf();\n}\n" };
  await drop(page, [folderOf(project)]);
  await shows(title(page), "run.jsonl");
  await shows(panel(page, "Source"), "spawnWolf");
  assert.equal(await status(page).textContent(), "");
});

test("a trace opens beside a file of no use, which is named", async (page) => {
  const folder = folderOf({ "Game.csproj": "<Project />", "run.jsonl": TRACE, "Game.hx": "\nspawnWolf();\n" });
  await drop(page, [join(folder, "Game.csproj"), join(folder, "run.jsonl")]);
  await shows(title(page), "run.jsonl");
  await shows(status(page), "Game.csproj was left out");
  await drop(page, [join(folder, "Game.hx")]);
  await shows(panel(page, "Source"), "spawnWolf");
});

test("of several traces one opens and the others are offered, each with its source", async (page) => {
  await drop(page, [join(root, "scenarios/traces")]);
  await shows(status(page), "5 of these files");
  for (const [name, file] of [["object-pool", ".cs"], ["waiting-list", ".py"], ["hecs-index", ".rs"]]) {
    await button(page, "Open another").click();
    await button(page, new RegExp(name)).click();
    await shows(panel(page, "Source"), file);
    await panel(page, "Source").locator(".current").first().waitFor();
  }
});

test("a trace that changed after it was picked says so, and what to do", async (page) => {
  const file = join(folderOf({ "run.jsonl": `${TRACE}{"ev":"spawn"\n${TRACE}` }), "run.jsonl");
  await drop(page, [file]);
  await button(page, "Skip broken lines").waitFor();
  appendFileSync(file, TRACE);
  utimesSync(file, new Date(), new Date(Date.now() + 5000));
  await button(page, "Skip broken lines").click();
  await shows(status(page), "If a game is still writing it");
});
