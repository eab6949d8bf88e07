// The page without a mouse, without sight, without motion and on a phone.

import assert from "node:assert/strict";
import { tabTo, tooWide, violations } from "./access.mjs";
import { toLessons } from "./learner.mjs";
import { button, editor, more, narration, openGallery, pageTests, panel, pick, shows } from "./site.mjs";

const test = pageTests();
const PICTURED = ["events/ghost-damage.tick", "stairs/dead-arrival.tick", "rooms/five-bugs.tick", "reconnect/ghosts.tick"];

/** Goes through every view, system and dialog, and calls `look` with the name of each. */
async function tour(page, look) {
  const bar = page.locator(".top-bar");
  await shows(panel(page, "Findings"), "wrong-occupant");
  await look("the debugger");
  for (const name of ["Find", "Panels", "Save", "Share", "Run to", "More", /›/]) {
    await button(page, name).first().click();
    await page.locator(".popup, dialog[open]").waitFor();
    await look(`the popup of ${name}`);
    await page.keyboard.press("Escape");
    await page.locator(".popup, dialog").waitFor({ state: "detached" });
  }
  await more(page, "Help");
  await look("the help");
  await page.keyboard.press("Escape");
  await page.locator("dialog").waitFor({ state: "detached" });
  await page.keyboard.press("End");
  await button(panel(page, "Slots"), /65$/).click();
  await look("an answer");
  await button(bar, "Code").click();
  await look("Code");
  await button(page, "Write Python").click();
  await page.locator(".cm-content").waitFor();
  await look("the Python editor");
  await openGallery(page, "programs/csharp-goblin-fixed.jsonl");
  for (let line = 0; line < 20; line++) await page.keyboard.press("ArrowRight");
  await page.locator(".innermost button").last().click();
  await look("a line trace");
  await button(bar, "Debug").click();
  await openGallery(page, "arena/goblin.tick");
  await more(page, "Compare");
  await shows(page.locator(".compare"), "passes");
  await look("Compare");
  await more(page, "Search");
  await button(page, "Start the search").click();
  await shows(page.locator(".search"), "Found wrong-occupant");
  await look("Search");
  await more(page, "Suite");
  await look("Suite");
  for (const name of PICTURED) {
    await openGallery(page, name);
    await panel(page, "Findings").getByRole("button").first().click();
    await look(name);
  }
  await more(page, "Compare");
  await shows(page.locator(".compare"), "passes");
  await look("Compare with pictures");
  await pick(page, "scenarios/traces/object-pool.jsonl");
  await shows(page.locator(".document"), "Trace ›");
  await look("a trace");
  await openGallery(page, "arena/goblin.tick");
  await editor(page).fill("system arena\nspwan a hp 1\n");
  await shows(page.getByRole("alert"), "Did you mean");
  await pick(page, { name: "broken.jsonl", text: '{"ev":"spawn","id":}\n{"ev":"tick"}\n' });
  await shows(page.getByRole("alert"), "was not opened");
  await look("mistakes");
  await button(page.getByRole("alert"), "Close").click();
  await tourLessons(page, look);
  await page.goto(`${page.url().split(/[?#]/)[0]}?embed`);
  await page.locator(".embed-bar").waitFor();
  await look("the embed mode");
}

/** The list, a worksheet, and three lessons that between them have every form of question. */
async function tourLessons(page, look) {
  await toLessons(page);
  await look("the list of lessons");
  for (const lesson of [1, 2, 3]) {
    await page.locator(".contents .systems .card").nth(lesson).click();
    await page.locator(".lesson").waitFor();
    for (const turn of await button(page, /^Page \d/).all()) {
      await turn.click();
      const name = `lesson ${lesson + 1}, ${await turn.getAttribute("aria-label")}`;
      await turn.and(page.locator("[aria-current]")).waitFor();
      await look(name);
      // Whether the last choice is right or wrong, there is a verdict to look at.
      const choices = page.locator(".question input[type=radio]");
      if (await choices.count()) {
        await button(page, /^Hint/).click();
        await choices.last().check();
        await button(page, "Check").click();
        await look(`${name}, answered`);
      }
    }
    await button(page, "Worksheet").click();
    await look("a worksheet");
    await button(page, "Back to the lesson").click();
    await button(page, "All lessons").click();
  }
}

/** Fails with all that `check` finds along the tour. */
async function assertNothingFound(page, check) {
  const found = [];
  await tour(page, async (name) => found.push(...(await check(page)).map((fault) => `${name}: ${fault}`)));
  assert.equal(found.length, 0, found.join("\n"));
}

test("axe-core finds nothing in either theme", (page) => assertNothingFound(page, violations));

test("nothing scrolls sideways at 390 px", (page) => assertNothingFound(page, tooWide), { viewport: { width: 390, height: 800 } });

test("the reduced-motion setting stops any animation that a style asks for", async (page) => {
  await page.evaluate(() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("@keyframes spin { to { rotate: 1turn } } .narration { animation: spin 1s infinite }");
    document.adoptedStyleSheets = [sheet];
  });
  const running = () => page.evaluate(() => document.querySelector(".narration").getAnimations().length);
  assert.equal(await running(), 1);
  await page.emulateMedia({ reducedMotion: "reduce" });
  assert.equal(await running(), 0);
});

test("the timeline's bars and arcs are named, and answer to the keyboard", async (page) => {
  await shows(panel(page, "Findings"), "wrong-occupant");
  await page.keyboard.press("End");
  const timeline = panel(page, "Timeline");
  await tabTo(page, button(timeline, "Goblin-A · gen 1, from T0 to T1"));
  await page.keyboard.press("Enter");
  await shows(panel(page, "Why"), "Goblin-A has ended");
  await tabTo(page, button(timeline, "35 damage for Goblin-A · wrong life, stored at T0"));
  await page.keyboard.press("Space");
  await shows(panel(page, "Why"), "“35 damage” was meant for Goblin-A");
});

test("a popup closes on Escape, and when Tab leaves it", async (page) => {
  const popup = page.locator(".popup");
  await button(page, "Save").press("Enter");
  await popup.waitFor();
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Escape");
  await popup.waitFor({ state: "detached" });
  await page.keyboard.press("Enter");
  await popup.waitFor();
  await tabTo(page, button(page, "Share"));
  await popup.waitFor({ state: "detached" });
});

test("Ctrl+Enter runs to the scenario line of the caret", async (page) => {
  await shows(panel(page, "Findings"), "wrong-occupant");
  const text = await editor(page).inputValue();
  await tabTo(page, editor(page));
  await editor(page).evaluate((area, at) => area.setSelectionRange(at, at), text.indexOf("spawn b"));
  await page.keyboard.press("Control+Enter");
  await shows(narration(page), "takes slot E0");
  assert.equal(await editor(page).inputValue(), text);
});

for (const [name, life] of PICTURED.map((name, index) => [name, ["Hero", "Wolf", "Room 0", "connection 1"][index]])) {
  test(`the picture of ${name} names its lives, and Tab reaches them`, async (page) => {
    await openGallery(page, name);
    await page.keyboard.press("End");
    await tabTo(page, button(panel(page, "Picture"), new RegExp(life)).first());
    await page.keyboard.press("Enter");
    await shows(panel(page, "Why"), life);
  });
}
