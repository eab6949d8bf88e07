// The panels leave nothing out without saying so, and claim no more than was checked.

import assert from "node:assert/strict";
import { isInView, layoutFaultsAt } from "./layout.mjs";
import { button, editor, more, narration, pageTests, panel, pick, shows } from "./site.mjs";

const test = pageTests();
const many = (count, events) => Array.from({ length: count }, (_, index) => events(index)).flat();

/** Events that end in a stale reference to `id`, which is alive. */
const stale = (id, rest = {}) => [
  { ev: "hold", ref: `to ${id}`, id, label: `arrow ${id}`, ...rest },
  { ev: "tick" },
  { ev: "despawn", id, ...rest },
  { ev: "spawn", id, label: `Sheep ${id}`, set: { hp: 10 }, ...rest },
  { ev: "use", ref: `to ${id}`, set: { hp: 0 }, at: `Bow.cs:${id + 1}` },
];

async function open(page, name, events, end = "") {
  await pick(page, { name, text: `${events.map((event) => JSON.stringify(event)).join("\n")}\n${end}` });
  await shows(page.locator(".document"), name);
}

async function find(page, text) {
  await button(page, "Find").click();
  await page.locator(".popup input").fill(text);
  return page.locator(".popup");
}

test("Slots has the columns that only its last slot needs", async (page) => {
  await open(page, "scenery.jsonl", [...many(301, (id) => ({ ev: "spawn", id })), ...stale(300)]);
  await shows(panel(page, "Slots").locator("thead"), /Pending.*Earlier lives/);
});

test("fields beyond the first columns are counted, and can be shown and tested", async (page) => {
  const set = Object.fromEntries(many(30, (index) => [[`f${index}`, index]]));
  await open(page, "fields.jsonl", [...many(3, (id) => ({ ev: "spawn", id, set })), ...stale(2)]);
  const slots = panel(page, "Slots");
  await slots.getByRole("searchbox").fill("hp<20");
  await shows(slots, /1 of 3.*hp.*Sheep 2/);
  await slots.getByRole("searchbox").fill("");
  await button(slots, "7 more fields").click();
  await shows(slots.locator("thead"), "f29");
});

test("Find counts its matches, gives more, and takes back a numbered name", async (page) => {
  await open(page, "pool.jsonl", many(100, () => [{ ev: "spawn", id: 7, label: "bullet" }, { ev: "tick" }, { ev: "despawn", id: 7 }]));
  const popup = await find(page, "bullet");
  await shows(popup, "30 of 100 lives");
  await button(popup, "Show more").click();
  await popup.locator(".item").nth(99).waitFor();
  await popup.locator("input").fill("bullet #5");
  await shows(popup.locator(".item").first(), /bullet #5\D.*T4–T5/);
});

test("with many spaces, each can be chosen, and lanes and Find name theirs", async (page) => {
  const spawns = many(12, (index) => ({ ev: "spawn", id: 1, space: `audio sources ${index}`, label: `Voice ${index}` }));
  await open(page, "spaces.jsonl", [...spawns, ...stale(1, { space: "audio sources 11" })]);
  assert.deepEqual(await layoutFaultsAt(page), []);
  await panel(page, "Slots").getByRole("combobox").selectOption("audio sources 7");
  await shows(panel(page, "Slots").locator("table"), "Voice 7");
  await shows(panel(page, "Timeline").locator(".lane-space"), "audio sources 11");
  await shows(await find(page, "Voice 3"), "slot 1 of audio sources 3");
});

test("the notice of a cut-off trace is in view above many findings", async (page) => {
  await open(page, "cut.jsonl", many(30, (id) => [{ ev: "spawn", id }, ...stale(id)]), '{"ev":"use","re');
  await page.locator(".finding > button").last().click();
  await shows(page.locator(".notices"), /cut/);
  assert.ok(await isInView(page.locator(".notices p").first()));
});

test("Findings is green only for a run in which something was checked", async (page) => {
  const verdict = panel(page, "Findings").locator("strong");
  const says = async (text, tone) => {
    await shows(verdict, text);
    assert.equal(await verdict.getAttribute("class"), tone);
  };
  await button(page, /^Fix it/).click();
  await says("No faults", "good");
  await editor(page).fill("system arena\nspawn a hp -5\n");
  await says("The run failed", "bad");
  await open(page, "used.jsonl", [{ ev: "spawn", id: 1 }, { ev: "hold", ref: "r", id: 1 }, { ev: "use", ref: "r" }]);
  await says("No faults", "good");
  await open(page, "unused.jsonl", [{ ev: "spawn", id: 1 }, { ev: "hold", ref: "r", id: 1 }]);
  await says("Nothing checked", "caution");
  await shows(panel(page, "Findings"), "Nothing checked. No reference is ever followed");
});

test("c opens the finding that it arrives at", async (page) => {
  await open(page, "two.jsonl", many(2, (id) => [{ ev: "spawn", id }, ...stale(id)]));
  await shows(page.locator(".finding.open"), "Sheep 0");
  await page.keyboard.press("c");
  for (const part of [narration(page), page.locator(".finding.open"), panel(page, "Value flow")]) await shows(part, "Sheep 1");
});

test("large numbers are grouped, and ids are not", async (page) => {
  await open(page, "large.jsonl", many(1200, (id) => ({ ev: "spawn", id: 5000 + id, label: "Tree" })));
  await shows(page.locator(".position"), "step 1,199 of 1,199");
  await shows(await find(page, "Tree"), /30 of 1,200 lives.*id 5000/);
});

test("Search says whether it cut the failure down, and from what", async (page) => {
  await more(page, "Search");
  await button(page, "Start the search").click();
  await shows(page.locator(".search"), /in 5 linesIt was found at this length/);
  await button(page, "Rooms").click();
  await page.locator(".search .bug").first().click();
  await button(page, "Start the search").click();
  await shows(page.locator(".search"), /Cut down from \d+ lines/);
});
