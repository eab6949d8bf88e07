import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { button, editor, more, narration, openGallery, pageTests, panel, root, shows } from "./site.mjs";

const test = pageTests();

test("a value explains itself, and each clause moves the cursor", async (page) => {
  await page.keyboard.press("End");
  await button(panel(page, "Slots"), "65").click();
  const why = panel(page, "Why");
  await shows(why, /Goblin-B has hp = 65 because.*stored at T0 for Goblin-A.*despawned at T1.*took slot E0/);
  await button(why, /stored at T0/).click();
  await shows(page.locator(".position"), "Tick 0");
  await button(why, /took slot E0/).click();
  await shows(narration(page), "takes slot E0");
  await button(why, "Every write").click();
  await shows(why, /written 2 times.*100, at its spawn.*65, by “35 damage”/);
});

test("a dead life is found by its id, with who still refers to it", async (page) => {
  await page.keyboard.press("End");
  await button(page, "Find").click();
  await page.keyboard.type("0v1");
  await button(page, /Goblin-A.*slot E0 · T0–T1/).waitFor();
  await page.keyboard.press("Enter");
  await button(panel(page, "Why"), "Who refers to it?").click();
  await shows(panel(page, "Why"), "has ended, but 1 reference to it is still stored");
});

test("breakpoints stop on a source line, a function and a finding, both ways", async (page) => {
  await panel(page, "Source").locator(".current button.number").click();
  await page.keyboard.press("End");
  await page.keyboard.press("Shift+KeyC");
  await shows(narration(page), "is stored for Goblin-A");
  await button(page, /^Run to/).click();
  await button(page, "Run on to a call of EntityRegistry::find").click();
  await shows(narration(page), "tick calls EntityRegistry::find");
  await button(page, "Run on to a finding").click();
  await shows(narration(page), "reached Goblin-B");
  await button(page, "Run on to a finding").click();
  await shows(narration(page), "does not happen again");
});

test("compare marks both first differences and moves both runs together", async (page) => {
  await more(page, "Compare");
  await shows(panel(page, "Slots A").locator(".differs"), "65");
  await shows(panel(page, "Slots B").locator(".differs"), "100");
  await shows(panel(page, "Value flow A"), "find");
  await shows(panel(page, "Value flow B"), "resolve");
  await button(page, /first takes another path.*line 6/).click();
  await shows(narration(page).first(), "schedule_damage(id: E0");
  await shows(narration(page).last(), "capture");
  await shows(panel(page, "Differences"), "Nothing differs");
  await button(page.locator(".side").last(), "slot (bug)").click();
  await shows(panel(page, "Differences"), "takes the same path");
});

test("search finds five commands and opens them; with no bug on it can be stopped", async (page) => {
  await more(page, "Search");
  await button(page, "Start the search").click();
  await shows(panel(page, "Result"), "Found wrong-occupant in 5 lines");
  await button(page, "Open it in the debugger").click();
  await shows(narration(page), "a later occupant");
  assert.match(await editor(page).inputValue(), /set target slot/);
  await more(page, "Search");
  await button(page, "handle").click();
  await button(page, "Start the search").click();
  await shows(panel(page, "Result"), /Tried [1-9]/);
  await button(page, "Stop").click();
  await shows(panel(page, "Result"), /Stopped.*not proof/);
});

test("every bug of the gallery shows, and its switch mends it", async (page) => {
  const mended = new Set();
  const files = await readdir(join(root, "scenarios"), { recursive: true });
  for (const name of files.filter((name) => name.endsWith(".tick") && !name.includes("suite"))) {
    if (!/^set /m.test(await readFile(join(root, "scenarios", name), "utf8"))) continue;
    await openGallery(page, name);
    const bugs = panel(page, "Scenario").locator(".switch:has(.bug[aria-pressed=true])");
    if ((await bugs.count()) !== 1 || (await page.locator(".finding").count()) === 0) continue;
    mended.add(`${name.split("/")[0]} ${await bugs.getAttribute("aria-label")}`);
    await page.locator(".finding .row").first().click();
    await button(page, /^Fix it/).click();
    await shows(panel(page, "Findings"), "No faults");
  }
  assert.equal(mended.size, 23);
});

test("a ticked stop keeps the focus, and stays as a breakpoint", async (page) => {
  await button(page, /^Run to/).click();
  await page.getByRole("checkbox", { name: "a call of EntityRegistry::find" }).check();
  await page.keyboard.press("Escape");
  await page.locator(".popup").waitFor({ state: "detached" });
  await page.keyboard.press("KeyC");
  await shows(narration(page), "tick calls EntityRegistry::find");
});
