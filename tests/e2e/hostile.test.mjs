// Markup stays text, and past a limit what was open stays open.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { deflateSync, gzipSync } from "node:zlib";
import { button, editor, more, narration, pageTests, panel, pick, root, shows } from "./site.mjs";
import { watchWasm } from "./wasm.mjs";

const test = pageTests();
// Were it ever parsed, the image would also be a failed request, which fails any test.
const MARKUP = "<img data-raw src=x>&lt;";
const pinned = (ending) => readFile(join(root, `tests/compat/v1.${ending}`), "utf8");

async function assertText(page, ...places) {
  for (const place of places) await shows(place, MARKUP);
  assert.equal(await page.locator("[data-raw]").count(), 0);
}

test("markup in every text of a trace, and in its name, shows as text", async (page) => {
  const keys = /"(title|label|text|detail|reason|test|values|taken|fn|type|name|at|in|space|ref|via|from|prefix|path|watch)":"/g;
  await pick(page, { name: `${MARKUP}.jsonl`, text: (await pinned("jsonl")).replace(keys, `$&${MARKUP}`) });
  await assertText(page, page.locator(".document"), narration(page), panel(page, "Findings"), panel(page, "Value flow"));
  await page.keyboard.press("Home");
  for (let step = 0; step < 40; step++) {
    await page.keyboard.press("ArrowRight");
    await assertText(page);
  }
  await assertText(page, ...["Slots", "Timeline", "Log", "Source"].map((name) => panel(page, name)));
  await pick(page, { name: `${MARKUP}.jsonl`, text: `{"ev":${MARKUP}}\n` });
  await assertText(page, page.getByRole("alert"));
});

test("markup in a scenario shows as text, in Debug, Compare and the gallery", async (page) => {
  const text = (await pinned("tick")).replace(/Goblin|고블린|Every form/g, MARKUP);
  await editor(page).fill(text);
  await assertText(page, page.locator(".document"), panel(page, "Findings"));
  await button(page, "Go to the end").click();
  await assertText(page, ...["Scenario", "Slots", "Timeline", "Log"].map((name) => panel(page, name)));
  await more(page, "Compare");
  await page.locator(".side").first().waitFor();
  await assertText(page, page.locator("main"));
  await pick(page, "scenarios/arena/goblin.tick");
  await page.locator(".document", { hasText: "A new goblin" }).click();
  await button(page, /Your drafts/).click();
  await assertText(page, page.locator(".card"));
});

test("markup in a lesson shows as text, on its pages and its worksheet", async (page) => {
  // Markdown has its own meaning for an entity.
  const markup = MARKUP.replace("&", "&amp;");
  const text = (await pinned("lesson")).replace(/^(# |@en |- |> )/gm, `$&${markup} `).replaceAll("Goblin", MARKUP);
  await pick(page, { name: "own.lesson", text });
  await assertText(page, page.locator(".lesson-name"), page.locator(".reading"));
  await button(page, "Worksheet").click();
  await assertText(page, page.locator(".worksheet"));
});

test("past a limit comes a message, and what was open stays open", async (page) => {
  await shows(panel(page, "Slots"), "Goblin-A");
  const seen = () => Promise.all([editor(page).inputValue(), narration(page).textContent()]);
  const before = await seen();
  const link = `v1.${deflateSync(" ".repeat(2 << 20)).toString("base64url")}`;
  for (const [named, act] of [
    [/big\.tick.*limit of 1 MB/, () => pick(page, { name: "big.tick", text: "#".repeat(2 << 20) })],
    [/limit of 10 million/, () => pick(page, { name: "long.tick", text: "system arena\ntick 10000001" })],
    [/limit of 20 million/, () => pick(page, { name: "long.tick", text: "system arena\ntick 9000000" })],
    [/bomb\.gz.*limit of 1 MB/, () => pick(page, { name: "bomb.gz", text: gzipSync(`{"ev":"log","text":"${"x".repeat(9 << 20)}`) })],
    [/limit of 1,024/, () => pick(page, { name: "deep.jsonl", text: '{"ev":"call","fn":"f"}\n'.repeat(1025) })],
    [/limit of 100 pages/, () => pick(page, { name: "a.lesson", text: `@lesson 1\n# T\n${"@page\nx\n".repeat(101)}` })],
    [/link.*limit of 1 MB/, () => page.evaluate((link) => (location.hash = link), link)],
  ]) {
    await act();
    await shows(page.getByRole("alert"), named);
    assert.deepEqual(await seen(), before);
  }
  await editor(page).fill("system arena\ntick 9000000");
  await shows(panel(page, "Scenario"), "limit of 20 million");
  await shows(panel(page, "Slots"), "Goblin-A");
});

test("a small file that would fill the wasm's memory is refused", async (page) => {
  const line = `{"ev":"log","text":"${"x".repeat(500_000)}"}\n`;
  await page.evaluate(() => window.memory.grow(61_000));
  await pick(page, { name: "bomb.gz", text: Buffer.concat(Array(3000).fill(gzipSync(line))) });
  await shows(page.getByRole("alert"), "limit on memory");
  await editor(page).fill("system arena\nspawn alive hp 1");
  await shows(panel(page, "Slots"), "alive");
}, { setUp: (page) => page.addInitScript(watchWasm) });
