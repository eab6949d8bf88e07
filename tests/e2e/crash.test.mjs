// The page has no known way to crash, so these tests break the browser under it.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { button, editor, panel, pick, root, shows, start } from "./site.mjs";
import { watchWasm } from "./wasm.mjs";

const DRAFT = 'system arena\ntitle "내 초안 <b>"\nspawn mine hp 7\n';

let site;
before(async () => (site = await start()));
after(() => site?.stop());

/** Like a page test, but errors on the console are expected. `scripts` run before the page loads. */
function crashTest(name, scripts, body, options) {
  test(name, async () => {
    const setUp = (page) => Promise.all(scripts.map((script) => page.addInitScript(script)));
    const { page, errors } = await site.open({ setUp, ready: ".finding, .findings", ...options });
    await body(page, errors).finally(() => page.context().close());
  });
}

function blockStorage() {
  Object.defineProperty(window, "localStorage", { get() { throw new Error("blocked"); } });
}

/** Yew unwraps the result of this, so what it draws after the next input is a panic. Any sooner, a busy page might crash first. */
const breakDrawing = (page) => page.evaluate(() => {
  addEventListener("input", () => (Node.prototype.insertBefore = () => { throw new Error("broken"); }), true);
});

async function assertOffered(page, label, text) {
  const area = page.getByRole("textbox", { name: label, exact: true });
  assert.equal(await area.inputValue(), text);
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator("section", { has: area }).getByRole("link").click()]);
  assert.equal(await readFile(await download.path(), "utf8"), text);
}

const hasCrashed = (page) => shows(page.getByRole("alert"), "Tickscope has crashed");

crashTest("a panic offers the text as last typed, with storage blocked", [blockStorage], async (page, errors) => {
  await breakDrawing(page);
  await editor(page).fill(DRAFT);
  await hasCrashed(page);
  assert.match(errors.join(), /panicked|unreachable/);
  assert.equal(await page.evaluate(() => document.activeElement.tagName), "H1");
  await assertOffered(page, "Your scenario", DRAFT);
});

crashTest("the screen needs no wasm, and is in the page's language", [watchWasm], async (page) => {
  await editor(page).fill(DRAFT);
  await button(page, /한국어/).click();
  await page.locator("html[lang=ko]").waitFor();
  await page.evaluate(() => (window.dead = true));
  await page.keyboard.press("End");
  await shows(page.getByRole("alert"), "비정상 종료");
  await assertOffered(page, "내 시나리오", DRAFT);
});

crashTest("running out of memory is a crash like any other", [watchWasm], async (page) => {
  const [mostPages, long] = [65_535, `${DRAFT}tick 1000000\n`];
  await page.evaluate((most) => window.memory.grow(most - window.memory.grow(0)), mostPages);
  await editor(page).fill(long);
  await hasCrashed(page);
  await assertOffered(page, "Your scenario", long);
});

crashTest("a teacher's lesson, an edit made in it, and the draft all come back", [blockStorage], async (page) => {
  const [lesson, exercise] = [await readFile(join(root, "tests/compat/v1.lesson"), "utf8"), `system arena\n${"tick\n".repeat(9)}`];
  await editor(page).fill(DRAFT);
  await pick(page, "tests/compat/v1.lesson");
  await page.locator(".lesson textarea").waitFor();
  await breakDrawing(page);
  await editor(page).fill(exercise);
  await hasCrashed(page);
  await assertOffered(page, "Your scenario", DRAFT);
  await assertOffered(page, "Your lesson", lesson);
  await assertOffered(page, "The scenario that you edited in a lesson", exercise);
});

function failOnPoison() {
  const real = Document.prototype.createTextNode;
  Document.prototype.createTextNode = function (text) {
    if (text.includes("poison") && window.armed !== false) throw new Error("poisoned");
    return real.call(this, text);
  };
}

crashTest("a restart gets past a draft that crashes every load, and keeps that draft", [failOnPoison], async (page) => {
  const poisoned = `${DRAFT}# poison\n`;
  await page.evaluate(() => (window.armed = false));
  await editor(page).fill(poisoned);
  await page.waitForURL(/#v1/);
  await page.reload();
  await hasCrashed(page);
  await assertOffered(page, "Your scenario", poisoned);
  await page.getByRole("link", { name: "Restart" }).click();
  await shows(panel(page, "Slots"), "Goblin-A");
  assert.equal(new URL(page.url()).search, "");
  assert.deepEqual(await page.evaluate(() => JSON.parse(localStorage["tickscope.drafts"]).earlier), [poisoned]);
});

crashTest("errors that are not the page's leave it running", [], async (page) => {
  await page.evaluate(() => {
    dispatchEvent(new ErrorEvent("error", { message: "ResizeObserver loop completed with undelivered notifications." }));
    Promise.reject(new Error("an extension's"));
  });
  await editor(page).fill(DRAFT);
  await shows(panel(page, "Slots"), "mine");
  await breakDrawing(page);
  await editor(page).fill(`${DRAFT}spawn other hp 1\n`);
  await hasCrashed(page);
});
