// Links, back and forward, and the embed mode.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { deflateSync, inflateSync } from "node:zlib";
import { button, editor, more, narration, openGallery, pageTests, panel, pick, root, shows } from "./site.mjs";

const test = pageTests();
const DRAFT = 'system arena\ntitle "My draft"\nspawn mine hp 7\n';
const LINKED = 'system arena\ntitle "From a link"\nspawn theirs hp 9\ntick\n';

const home = (page) => page.url().split(/[?#]/)[0];
const fragment = (content) => `#v1.${deflateSync(JSON.stringify(content)).toString("base64url")}`;
const content = (url) => JSON.parse(inflateSync(Buffer.from(url.split("#v1.")[1], "base64url")));
const position = (page) => page.locator(".position");
const title = (page) => page.locator(".document");

/** Loads the page afresh, which a change of fragment alone would not. */
async function load(page, rest) {
  const address = home(page) + rest;
  await page.goto("about:blank");
  await page.goto(address);
  await page.locator("main").waitFor();
}

/** Waits until the address has caught up. */
const addressHas = (page, fits) => page.waitForURL((url) => url.hash !== "" && fits(content(url.href)));

async function share(page, name) {
  await button(page, "Share").click();
  const text = await page.getByRole("textbox", { name, exact: true }).inputValue();
  await page.keyboard.press("Escape");
  return text;
}

test("a copied link brings back the switches, cursor and selection", async (page) => {
  await button(page, /Fix it/).click();
  await shows(panel(page, "Findings"), "No faults");
  await page.keyboard.press("End");
  await button(panel(page, "Slots"), "100").first().click();
  await page.keyboard.press("ArrowLeft");
  const seen = () => Promise.all([position(page), narration(page), panel(page, "Why")].map((part) => part.textContent()));
  const before = await seen();
  await button(page, "Share").click();
  await button(page, "Copy link").click();
  await shows(page.locator(".share"), "Copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.evaluate(() => localStorage.clear());
  await load(page, new URL(link).hash);
  await shows(position(page), before[0]);
  assert.deepEqual(await seen(), before);
  assert.match(await editor(page).inputValue(), /set target handle/);
}, { permissions: ["clipboard-read"] });

test("a link holds the view, the language and Compare's second run", async (page) => {
  const compare = { switches: { target: "sweep" }, position: 3 };
  await load(page, fragment({ scenario: LINKED, view: "compare", language: "ko", compare }));
  await shows(page.locator(".side").last().locator("[aria-pressed=true]"), "sweep");
  await shows(position(page), "틱 0 · 3 /");
  await page.keyboard.press("ArrowRight");
  await addressHas(page, (link) => link.compare?.position === 4 && link.compare.switches.target === "sweep");
});

test("back and forward pass through documents and views, and not through steps", async (page) => {
  await shows(title(page), "A new goblin");
  const entries = await page.evaluate(() => history.length);
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowLeft");
  const stepped = await position(page).textContent();
  await openGallery(page, "events/ghost-damage.tick");
  await more(page, "Suite");
  await page.locator(".suite").waitFor();
  assert.equal(await page.evaluate(() => history.length), entries + 2);
  await page.goBack();
  await shows(panel(page, "Findings"), "used-twice");
  await page.goBack();
  await shows(title(page), "A new goblin");
  await shows(position(page), stepped);
  await page.goForward();
  await shows(title(page), "One hit lands again");
  await page.goForward();
  await page.locator(".suite").waitFor();
});

test("a link leaves the draft alone, and an edit of it keeps the draft in the gallery", async (page) => {
  await editor(page).fill(DRAFT);
  await shows(title(page), "My draft");
  await page.evaluate((hash) => (location.hash = hash), fragment({ scenario: LINKED }));
  await shows(title(page), "From a link");
  await page.reload();
  await shows(title(page), "From a link");
  await button(panel(page, "Scenario"), /^sweep/).click();
  await load(page, "");
  assert.equal(await editor(page).inputValue(), DRAFT);

  await load(page, fragment({ scenario: LINKED }));
  await editor(page).fill(`${LINKED}tick\n`);
  await title(page).click();
  await button(page, /Your drafts/).click();
  await shows(page.locator(".card"), "My draft");
});

test("a link opens a lesson at its page, and back goes through its pages", async (page) => {
  const current = page.locator("main [aria-current]").first();
  const isAt = (number) => current.and(button(page, new RegExp(`^Page ${number}`))).waitFor();
  await load(page, fragment({ lesson: { name: "02-follow-one-value", page: 1, seed: 5 } }));
  await isAt(2);
  await button(page, /^Page 3/).click();
  await isAt(3);
  assert.deepEqual(content(await share(page, "Link")).lesson, { name: "02-follow-one-value", page: 2, seed: 5 });
  await button(page, "All lessons").click();
  await page.goBack();
  await isAt(3);
  await page.goBack();
  await isAt(2);
  await load(page, fragment({ lesson: { name: "no-such", page: 0, seed: 0 } }));
  await shows(page.locator("main"), "no lesson named no-such");
});

test("a link carries a teacher's own lesson", async (page) => {
  await pick(page, { name: "own.lesson", text: await readFile(join(root, "lessons/systems/03-trace-sink.lesson"), "utf8") });
  await button(page, /^Page 2/).click();
  await addressHas(page, (link) => link.lesson?.text && link.lesson.page === 1);
  const seen = await page.locator("main").getByRole("heading").allTextContents();
  await load(page, new URL(page.url()).hash);
  assert.deepEqual(await page.locator("main").getByRole("heading").allTextContents(), seen);
});

test("a damaged or later link says so, and the page still works", async (page) => {
  await load(page, fragment({ scenario: LINKED }).slice(0, -9));
  await shows(page.getByRole("alert"), "damaged");
  await shows(title(page), "A new goblin");
  await page.evaluate(() => (location.hash = "v4.abc"));
  await shows(page.getByRole("alert"), "version 4 link");
});

test("a place that the run lacks is reported", async (page) => {
  await load(page, fragment({ scenario: LINKED, place: { cursor: 2, ask: [{ finding: 40 }, 2] } }));
  await shows(narration(page), "that this run does not have");
  await shows(title(page), "From a link");
});

test("a game's trace is never put in a link", async (page) => {
  await pick(page, "scenarios/traces/object-pool.jsonl");
  await shows(title(page), "Trace ›");
  await addressHas(page, (link) => !link.scenario);
  assert.deepEqual(content(page.url()), { view: "debug", language: "en" });
  await button(page, "Share").click();
  await shows(page.locator(".share"), "never put in a link");
});

test("the embed snippet gives a compact page that steps, and stores nothing", async (page) => {
  await openGallery(page, "arena/wrap-around.tick");
  const snippet = await share(page, "Embed");
  await page.route("**/blog", (route) => route.fulfill({ contentType: "text/html", body: `<div style="width:640px">${snippet}</div>` }));
  await page.goto(new URL("/blog", page.url()).href);
  await page.evaluate(() => localStorage.clear());
  const frame = page.frameLocator("iframe");
  await shows(frame.getByRole("heading"), "A handle is fooled");
  await panel(frame, "Timeline").waitFor();
  const entries = await page.evaluate(() => history.length);
  await button(frame, "Go to the end").click();
  await button(frame, "Findings").click();
  await shows(panel(frame, "Findings"), "wrong-occupant");
  assert.ok(await frame.locator("html").evaluate((root) => root.scrollWidth <= innerWidth && root.scrollHeight <= innerHeight));
  const out = frame.getByRole("link", { name: "Open in Tickscope" });
  const [opened] = await Promise.all([page.waitForEvent("popup"), out.click()]);
  await shows(title(opened), "A handle is fooled");
  assert.deepEqual(await page.evaluate(() => [history.length, localStorage.length]), [entries, 0]);
});
