// What a newcomer sees, and who is spared it.

import assert from "node:assert/strict";
import { tabTo, tooWide, violations } from "./access.mjs";
import { layoutFaults } from "./layout.mjs";
import { button, editor, more, pageTests, panel, pick, shows } from "./site.mjs";

const test = pageTests();
const FIRST = { query: "", ready: ".first-screen", viewport: { width: 1366, height: 768 } };
const onward = (page) => page.locator(".first-screen .primary");
const story = (page) => page.locator(".first-screen .story");
const controls = (page) => page.locator("button, input, select, textarea, a[href], [role=button]").filter({ visible: true }).count();

test("one button, by keyboard, goes from the puzzle through its line and its fix to the whole graph", async (page) => {
  await shows(page.getByRole("heading", { level: 2 }), "A new goblin loses 35 HP. Nobody attacked it.");
  assert.deepEqual(await page.locator(".panel").evaluateAll((all) => all.map((own) => own.ariaLabel).sort()), ["Picture", "Slots", "Timeline"]);
  assert.doesNotMatch(await page.locator("main").innerText(), /Goblin-B|wrong|\bbug\b/);
  await shows(onward(page), "Next tick");
  await tabTo(page, onward(page));
  for (const said of ["Goblin-B is new", "on whom?", "who now has 65 HP. Why?", "stored only E0"]) {
    assert.ok((await controls(page)) <= 20, `${await controls(page)} controls before "${said}"`);
    await page.keyboard.press("Enter");
    await shows(story(page), said);
  }
  await shows(panel(page, "Source").locator(".current"), "Target::Slot(id)");
  await page.keyboard.press("Enter");
  const flow = panel(page, "Value flow");
  await shows(flow, /EntityId E0.*capture.*EntityHandle.*resolve.*dropped/s);
  assert.equal(await flow.locator(".flow").evaluate((own) => own.scrollHeight - own.clientHeight), 0);
  await shows(panel(page, "Picture"), /Goblin-B.*100 HP/s);
  await page.keyboard.press("Enter");
  await page.locator(".contents").waitFor();
}, FIRST);

for (const [name, options] of [["English", {}], ["Korean, at 390 px", { locale: "ko-KR", viewport: { width: 390, height: 844 } }]]) {
  test(`each beat is whole and has no axe finding in ${name}`, async (page) => {
    const faults = [];
    for (const beat of ["watching", "watching", "watching", "struck", "guilty", "fixed"]) {
      await page.locator(`.first-screen.${beat}`).waitFor();
      faults.push(...(await violations(page)), ...(await tooWide(page)), ...(await layoutFaults(page)));
      await (beat === "fixed" ? page.locator(".ways button").last() : onward(page)).click();
    }
    await shows(page.locator("dialog"), "tickscope record");
    assert.deepEqual([...faults, ...(await violations(page)), ...(await tooWide(page))], []);
  }, { ...FIRST, ...options, reducedMotion: "reduce" });
}

test("a reload and Back stay on it, and a visitor who comes back gets the full debugger", async (page) => {
  await onward(page).click();
  await shows(story(page), "Goblin-B is new");
  await page.waitForTimeout(600);
  await page.reload();
  await shows(story(page), "Goblin-B is new");
  await button(page, "All panels").click();
  await shows(panel(page, "Slots"), "Goblin-B");
  await page.goBack();
  await shows(story(page), "Goblin-B is new");
  const other = await page.context().newPage();
  await other.goto(page.url().split("#")[0]);
  await editor(other).fill("system arena\nspawn mine hp 7\n");
  await more(other, "The first screen");
  await shows(story(other), "on its way");
  assert.match(await other.evaluate(() => localStorage.getItem("tickscope.drafts")), /spawn mine/);
}, FIRST);

test("a link gets the full debugger at once", async (page) => {
  await button(page, "All panels").click();
  await button(page, "Share").click();
  const link = await page.locator(".share input").first().inputValue();
  const newcomer = await page.context().browser().newPage();
  await newcomer.goto(link);
  await panel(newcomer, "Findings").waitFor();
  await newcomer.close();
}, FIRST);

for (const locale of ["en-US", "ko-KR"]) {
  let arrive;
  const holdBackWasm = (page) => page.route("**/page-*.wasm", (route) => (arrive = () => route.continue()));
  test(`its words are there before the wasm, on a first visit only, in ${locale}`, async (page) => {
    const words = (scope) => page.locator(scope).locator("h2, p").filter({ visible: true }).allInnerTexts();
    const early = await words("#waiting");
    while (!arrive) await page.waitForTimeout(20);
    await arrive();
    await onward(page).waitFor();
    assert.deepEqual(early, (await words(".first-screen > header")).map((text) => text.trim()));
    await page.locator(".first-screen > header button").first().click();
    await page.locator(".editor textarea").fill("system arena\n");
    await page.waitForFunction(() => localStorage.length > 0);
    await page.goto(page.url().split("#")[0]);
    assert.deepEqual(await words("#waiting"), []);
  }, { ...FIRST, locale, ready: "#waiting h2:visible", setUp: holdBackWasm });
}

/** How the page has asked for the wasm's second file, each time. */
const restRequests = (page) =>
  page.evaluate(() => performance.getEntriesByType("resource").filter(({ name }) => /\/rest-\w+\.wasm$/.test(name)).map((own) => own.initiatorType));

test("all that it offers runs on the first wasm file", async (page) => {
  const pressAll = async () => {
    for (let index = 0; index < 12; index++) {
      await page.locator(".stage button, .stage [role=button], .why button").evaluateAll((all, index) => all[index]?.dispatchEvent(new MouseEvent("click", { bubbles: true })), index);
    }
  };
  for (let beat = 0; beat < 5; beat++) {
    await onward(page).click();
    // The address catches up.
    await page.waitForTimeout(300);
  }
  await page.locator(".first-screen.fixed").waitFor();
  for (const key of ["Home", "ArrowRight", "Shift+ArrowRight", "ArrowDown", "n", "End", "Equal", "?", "Escape"]) {
    await page.keyboard.press(key);
    await pressAll();
  }
  await button(page, "한국어").click();
  await button(page, "English").click();
  await page.locator(".ways button").last().click();
  await shows(page.locator("dialog"), "tickscope record");
  assert.deepEqual(await restRequests(page), []);
}, FIRST);

const WAYS_OUT = {
  "All panels": [(page) => button(page, "All panels").click(), ".findings"],
  Lessons: [(page) => button(page, "Lessons").click(), ".contents"],
  "the editor": [(page) => page.locator(".ways button").nth(1).click(), ".cm-editor"],
  "a file": [(page) => pick(page, "scenarios/traces/object-pool.jsonl"), ".containers-panel"],
  "a pasted link": [(page) => page.evaluate(() => (location.hash = "v1.broken")), ".status.failed"],
};

for (const [name, [leave, arrival]] of Object.entries(WAYS_OUT)) {
  test(`${name} fetches the second wasm file, with no freeze`, async (page) => {
    await leave(page);
    await page.locator(arrival).waitFor();
    assert.deepEqual(await restRequests(page), ["fetch"]);
  }, FIRST);
}

test("while the second file is slow or lost, the puzzle goes on, and the way out can be cancelled or tried again", async (page, errors) => {
  const held = [];
  await page.route("**/rest-*.wasm", (route) => held.push(route));
  const leave = async () => {
    await button(page, "All panels").click();
    await shows(page.locator(".status"), "Loading the rest");
    while (held.length === 0) await page.waitForTimeout(20);
    return held.pop();
  };
  await (await leave()).abort();
  await shows(page.locator(".status.failed"), "could not be loaded");
  errors.length = 0;
  const slow = await leave();
  await button(page, "Cancel").click();
  await onward(page).click();
  await slow.continue();
  await page.waitForFunction(() => !window.tickscopeRest.isMissing());
  await shows(story(page), "Goblin-B is new");
  await button(page, "All panels").click();
  await shows(panel(page, "Slots"), "Goblin-B");
}, FIRST);

test("code of the second file that runs unannounced loads it", async (page) => {
  await page.evaluate(() => (window.tickscopeRest.isMissing = () => false));
  await button(page, "All panels").click();
  await shows(panel(page, "Findings"), "wrong-occupant");
  assert.deepEqual(await restRequests(page), ["xmlhttprequest"]);
}, FIRST);
