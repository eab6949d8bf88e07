// What a person has made or set up outlasts a second tab, a reload, Back and a change of language.

import assert from "node:assert/strict";
import { button, editor, more, openGallery, pageTests, panel, pick, shows } from "./site.mjs";

const test = pageTests();
const title = (page) => page.locator(".document");

async function typeAtEnd(page, text) {
  await editor(page).focus();
  await page.keyboard.press("Control+End");
  await page.keyboard.type(text);
}

async function openDrafts(page) {
  await title(page).click();
  await button(page, /^Your drafts/).click();
}

test("redo gives back what was typed, once, and the caret goes to the change", async (page) => {
  const first = await editor(page).inputValue();
  await typeAtEnd(page, "# note");
  await button(page, "handle").click();
  await editor(page).focus();
  await page.keyboard.press("Control+z");
  assert.equal(await editor(page).inputValue(), `${first}# note`);
  assert.equal(await editor(page).evaluate((area) => area.value.slice(0, area.selectionStart).slice(-11)), "target slot");
  await page.keyboard.press("Control+z");
  assert.equal(await editor(page).inputValue(), first);
  await page.keyboard.press("Control+Shift+z");
  assert.equal(await editor(page).inputValue(), `${first}# note`);
  await page.keyboard.press("Control+y");
  assert.equal(await editor(page).inputValue(), `${first}# note`.replace("target slot", "target handle"));
});

test("two tabs keep a draft each, which can be deleted and restored", async (page) => {
  const other = await page.context().newPage();
  await other.goto(page.url());
  await editor(other).waitFor();
  for (let turn = 0; turn < 4; turn++) {
    await typeAtEnd(page, "#");
    await typeAtEnd(other, "\n");
  }
  await openDrafts(page);
  assert.equal(await page.locator(".draft").count(), 2);
  for (const name of [/^Delete the draft/, /^Restore the draft/, /^Delete the draft/]) {
    await button(page, name).first().click();
  }
  await openDrafts(other);
  assert.equal(await other.locator(".draft").count(), 1);
});

const block = (page) => page.addInitScript(() => (Storage.prototype.setItem = () => JSON.parse("full")));

test("with storage full, an edit is among the drafts for the visit", async (page) => {
  await typeAtEnd(page, "# only here");
  await openGallery(page, "rooms/same-index.tick");
  await openDrafts(page);
  await page.locator(".draft .card").click();
  await shows(panel(page, "Scenario"), "# only here");
}, { setUp: block });

test("a breakpoint outlasts a reload", async (page) => {
  await page.locator(".transport .menu > button").click();
  await page.locator(".popup").getByRole("checkbox").first().check();
  await page.reload();
  await shows(page.locator(".transport .count"), "1");
});

test("a search result outlasts opening it, Back and a change of language", async (page) => {
  await more(page, "Search");
  await page.locator(".search button.primary").click();
  await button(page, /^Open/).last().waitFor();
  await page.locator(".search .listing + .choices button").click();
  await editor(page).waitFor();
  await page.goBack();
  await button(page, "한국어").click();
  await shows(page.locator(".search .listing"), "set target slot");
});

test("sort, filter and zoom outlast a change of language, and do not reach the next file", async (page) => {
  const spawns = Array.from({ length: 20 }, (_, id) => JSON.stringify({ ev: "spawn", id, set: { hp: id } }));
  const text = [...spawns, '{"ev":"tick","t":9}', '{"ev":"despawn","id":19}'].join("\n");
  await pick(page, { name: "many.jsonl", text });
  await shows(title(page), "many.jsonl");
  await page.locator(".filter").fill("hp<3");
  await page.locator("th button", { hasText: "hp" }).click();
  await button(page, /^Zoom in/).click();
  await button(page, "reset zoom").waitFor();
  const axis = () => page.locator(".timeline .axis").textContent();
  const zoomed = await axis();
  await button(page, "한국어").click();
  assert.equal(await page.locator(".filter").inputValue(), "hp<3");
  await shows(page.locator("th[aria-sort=ascending]"), "hp");
  await shows(page.locator(".timeline .axis"), new RegExp(`^${zoomed}$`));
  await page.locator(".timeline-panel .link").waitFor();
  await pick(page, { name: "next.jsonl", text });
  await shows(title(page), "next.jsonl");
  assert.equal(await page.locator(".filter").inputValue(), "");
});

test("Log's filter outlasts a change of language, and does not reach the next scenario", async (page) => {
  await page.locator(".filter").fill("spawn");
  await button(page, "한국어").click();
  assert.equal(await page.locator(".filter").inputValue(), "spawn");
  await button(page, "English").click();
  await openGallery(page, "arena/wrap-around.tick");
  assert.equal(await page.locator(".filter").inputValue(), "");
});

test("a draft with a mistake shows nothing of the scenario before it", async (page) => {
  await pick(page, { name: "mine.tick", text: 'system arena\ntitle "Mine"\nspwan a\n' });
  await button(page, "Open it in the editor").click();
  await shows(title(page), "Mine");
  assert.doesNotMatch(await panel(page, "Findings").textContent(), /Goblin|Fix it|No faults/);
  await button(page, "Save").click();
  assert.ok(await button(page, /trace/i).isDisabled());
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator(".popup .item").first().click()]);
  assert.equal(download.suggestedFilename(), "mine.tick");
});

test("saving the trace after a typo says that the run is out of date", async (page) => {
  await typeAtEnd(page, "x");
  await button(page, "Save").click();
  await button(page, /trace/i).click();
  await shows(page.locator(".status"), "out of date");
});

test("a number that a switch refuses gets the reason beside its box", async (page) => {
  for (const [view, sides] of [["Compare", 2], ["Search", 1]]) {
    await more(page, view);
    for (let side = 0; side < sides; side++) {
      const switches = page.locator(".switches").nth(side);
      if (view === "Compare") await switches.locator("> .link").click();
      await switches.getByRole("spinbutton", { name: "capacity" }).fill("0");
      await page.keyboard.press("Enter");
      await shows(switches.getByRole("alert"), /capacity.* is still in use/);
    }
  }
});

test("a value in Compare gives its why", async (page) => {
  await more(page, "Compare");
  await shows(page.locator(".side"), "passes");
  await page.keyboard.press("End");
  await page.locator(".side .value", { hasText: "65" }).click();
  await shows(page.locator(".why"), /Goblin-B has hp = 65/);
  await page.keyboard.press("Escape");
  await page.locator(".why").waitFor({ state: "detached" });
});

test("the keyboard keeps its place after the gallery, and Escape closes Share on a trace", async (page) => {
  await title(page).focus();
  await page.keyboard.press("Enter");
  await button(page, /traces/i).first().click();
  await page.locator(".card").first().focus();
  await page.keyboard.press("Enter");
  await page.locator(".document:focus").waitFor();
  await button(page, "Share").click();
  await page.locator(".popup").waitFor();
  await page.keyboard.press("Escape");
  await page.locator(".popup").waitFor({ state: "detached" });
});
