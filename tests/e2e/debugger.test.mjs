import assert from "node:assert/strict";
import { button, more, narration, openGallery, pageTests, panel, shows } from "./site.mjs";

const test = pageTests();
const step = async (page) => Number(await page.getByRole("slider").inputValue());

test("the hit lands on the wrong goblin, and one switch makes resolve drop it", async (page) => {
  for (let ticks = 0; ticks < 4; ticks++) await button(page, "Next tick").click();
  await shows(panel(page, "Slots"), "Goblin-B65");
  await shows(panel(page, "Timeline"), "wrong life");
  await shows(panel(page, "Value flow"), /schedule_damage.*ScheduledDamage\.target.*despawned.*tick.*find.*apply/);
  await button(panel(page, "Scenario"), "handle").click();
  await shows(panel(page, "Slots"), "Goblin-B100");
  await shows(panel(page, "Value flow"), /capture.*EntityHandle E0 · gen 1.*resolve.*1 ≠ 2.*drop/);
  await shows(panel(page, "Findings"), "No faults");
  await shows(panel(page, "Log"), "T3 DROP DAMAGE");
});

test("a click on a node moves the cursor and the source there", async (page) => {
  await button(page, /^Fix it/).click();
  await shows(panel(page, "Findings"), "No faults");
  await page.keyboard.press("End");
  await button(panel(page, "Value flow"), /same generation/).click();
  await shows(narration(page), "1 ≠ 2");
  await shows(panel(page, "Source").locator(".current"), "if handle.generation != current {");
  await shows(panel(page, "Source").locator(".stack"), /tick\(\).*resolve\(handle: E0 · gen 1\)/);
  await button(panel(page, "Source"), "recording code").click();
  await shows(panel(page, "Source").locator(".current:has(.recording)"), "self.trace.branch");
});

test("a finding cites the line that Source marks, not the hidden note below it", async (page) => {
  await panel(page, "Findings").locator(".finding > button").click();
  const marked = panel(page, "Source").locator(".current");
  await shows(marked, "saturating_sub");
  await shows(panel(page, "Findings").locator(".story .current"), `world.rs:${await marked.locator(".number").textContent()}`);
});

test("one selection links the panels", async (page) => {
  await page.keyboard.press("End");
  await button(panel(page, "Slots"), "Goblin-B").click();
  await shows(panel(page, "Timeline").locator(".bar.selected"), "Goblin-B");
  await shows(panel(page, "Value flow"), /spawn of Goblin-B.*take_free_slot/);
  await button(panel(page, "Slots"), /^Goblin-A/).click();
  await shows(panel(page, "Value flow"), "despawn of Goblin-A");
  await panel(page, "Timeline").locator(".arc text").click();
  await shows(panel(page, "Value flow"), "ScheduledDamage.target");
});

test("the keys, the scrubber and play move the cursor", async (page) => {
  await shows(panel(page, "Findings"), "wrong-occupant");
  const after = async (key) => (await page.keyboard.press(key), step(page));
  assert.deepEqual([await after("Home"), await after("ArrowRight"), await after("ArrowRight"), await after("ArrowLeft")], [0, 1, 2, 1]);
  await after("ArrowRight");
  const afterCall = await after("ArrowDown");
  await shows(narration(page), "spawn is done");
  await after("ArrowLeft");
  assert.equal(await after("ArrowUp"), afterCall);
  await page.getByRole("slider").fill("5");
  await shows(page.locator(".position"), "step 5 of");
  await page.getByRole("combobox", { name: /Speed/ }).selectOption("100");
  await button(page, "Step forward").click();
  await page.keyboard.press("Space");
  await shows(narration(page), "fails: found 65");
  await button(page, "Play").waitFor();
  await page.keyboard.press("Shift+Slash");
  await shows(page.getByRole("dialog"), "Out of the running call");
});

test("a log line and a finding take the cursor to their moment", async (page) => {
  await button(panel(page, "Findings"), /wrong-occupant/).click();
  await shows(narration(page), /meant for Goblin-A.*reached Goblin-B/);
  await button(panel(page, "Findings"), /was despawned at T1/).click();
  await shows(page.locator(".position"), "Tick 1");
  await button(panel(page, "Log"), /T0 SPAWN/).click();
  await shows(page.locator(".position"), "Tick 0");
  await shows(panel(page, "Why"), "was printed by CombatWorld::spawn");
});

test("panels can be hidden, maximised and resized", async (page) => {
  const size = async () => (await panel(page, "Slots").boundingBox()).height;
  const [before, handle] = [await size(), await page.getByRole("separator", { name: "Resize Slots" }).boundingBox()];
  await page.mouse.move(handle.x + 50, handle.y + 4);
  await page.mouse.down();
  await page.mouse.move(handle.x + 50, handle.y + 84);
  await page.mouse.up();
  assert.ok(Math.abs((await size()) - before - 80) < 10);
  await button(page, "Hide Log").click();
  await panel(page, "Log").waitFor({ state: "detached" });
  await button(page, "Maximise Slots").click();
  assert.equal(await page.locator(".panel").count(), 1);
  await button(page, "Panels").click();
  await button(page, "Reset the layout").click();
  assert.deepEqual([await page.locator(".panel").count(), await size()], [8, before]);
});

test("the suite gives 8 before a fix and 13 after, and a failure opens at its fault", async (page) => {
  await more(page, "Suite");
  await shows(page.locator("thead"), /Before.*slot8 of 13After.*handle13 of 13After.*sweep13 of 13/);
  await button(page, /found 65/).first().click();
  await shows(narration(page), "reached Goblin-B");
});

test("the theme follows the system until it is chosen, and is then kept", async (page) => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const dark = await background();
  await more(page, /light and dark/);
  const light = await background();
  assert.notEqual(light, dark);
  await page.reload();
  await narration(page).waitFor();
  assert.equal(await background(), light);
}, { colorScheme: "dark" });

test("the timeline zooms and resets", async (page) => {
  await openGallery(page, "arena/crowded-fight.tick");
  const axis = panel(page, "Timeline").locator(".axis");
  await shows(axis, /T0.*T8/);
  await button(page, "Zoom in").click();
  await shows(axis, /^(T0)?T1T2T3T4$/);
  await button(page, "reset zoom").click();
  await shows(axis, "T8");
});
