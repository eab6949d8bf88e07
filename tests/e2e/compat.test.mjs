// The links and the browser storage of version 1, in the real page.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { inflateSync } from "node:zlib";
import { button, editor, more, pageTests, panel, pick, root, shows } from "./site.mjs";

const test = pageTests();
const pinned = (ending) => readFile(join(root, `tests/compat/v1.${ending}`), "utf8");
const STORAGE = JSON.parse(await pinned("storage.json"));
const LINKS = (await pinned("links")).trim().split("\n");
const content = (link) => JSON.parse(inflateSync(Buffer.from(link.split("#v1.")[1], "base64url")));

const stored = (page) => page.evaluate(() => Object.fromEntries(Object.entries(localStorage).map(([key, value]) => [key, JSON.parse(value)])));
const withStorage = (storage) => ({
  setUp: (page) => page.addInitScript((storage) => {
    for (const [key, value] of Object.entries(storage)) localStorage[key] ??= JSON.stringify(value);
  }, storage),
});
const openOwnLesson = (page) => pick(page, { name: "own.lesson", text: content(LINKS[3]).lesson.text });

test("each link opens, and Share gives back all that it held", async (page) => {
  const home = page.url().split("#")[0];
  for (const link of LINKS) {
    await page.goto("about:blank");
    await page.goto(home + link);
    const { view, language, lesson } = content(link);
    await page.locator(lesson ? ".lesson" : { debug: ".finding", compare: ".side" }[view] ?? "main > *").first().waitFor();
    await button(page, language === "ko" ? "공유" : "Share").click();
    const shared = await page.locator(".share input").first().inputValue();
    assert.deepEqual(content(shared), content(link));
  }
});

test("stored drafts, settings and progress all come back", async (page) => {
  assert.equal(await page.locator("main textarea").inputValue(), STORAGE["tickscope.drafts"].text);
  await page.locator("html[lang=ko][data-theme=dark]").waitFor();
  assert.deepEqual(await stored(page), STORAGE);
  await button(page, "English").click();
  await page.locator(".document").click();
  await button(page, /Your drafts/).click();
  await shows(page.locator(".card"), "An earlier draft");
  await page.keyboard.press("Escape");
  await button(page, "Lessons").click();
  await shows(page.locator(".practice"), "17");
  await openOwnLesson(page);
  await button(page, "Page 2, done").waitFor();
}, withStorage(STORAGE));

async function writeEveryKey(page) {
  await editor(page).fill("system arena\nspawn typed hp 1\n");
  await shows(panel(page, "Slots"), "typed");
  await more(page, /dark/i);
  await openOwnLesson(page);
  await button(page, /^Page 2/).click();
}

test("the page writes no key that is not pinned", async (page) => {
  await writeEveryKey(page);
  const keys = (storage) => Object.entries(storage).map(([key, { version }]) => `${key} ${version}`).sort();
  assert.deepEqual(keys(await stored(page)), keys(STORAGE));
});

const LATER = Object.fromEntries(Object.keys(STORAGE).map((key) => [key, { version: 2, text: ["of another shape"] }]));

test("what a later version stored is told of, and never overwritten", async (page) => {
  await shows(page.locator(".status"), "A newer Tickscope");
  await writeEveryKey(page);
  assert.deepEqual(await stored(page), LATER);
}, withStorage(LATER));

test("a saved run draws what only its glossary knows", async (page) => {
  const open = async (name) => pick(page, { name, text: await readFile(join(root, "tests/compat", name), "utf8") });
  await open("v1-events.jsonl");
  await panel(page, "Picture").waitFor();
  await page.keyboard.press("End");
  await panel(page, "Picture").getByRole("group", { name: /Effect for Orc.*A push from \(0, 0\) to \(2, 0\)/ }).waitFor();
});
