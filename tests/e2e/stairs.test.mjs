import assert from "node:assert/strict";
import { button, editor, narration, openGallery, pageTests, panel, pick, shows } from "./site.mjs";

const test = pageTests();

const map = (page, name) => panel(page, "Picture").getByRole("group", { name });
const arrivals = (page) => page.getByRole("group", { name: "Arrival list of floor 2" });

test("the picture shows the dead wolf, and follows the cursor and the switch", async (page) => {
  await openGallery(page, "stairs/dead-arrival.tick");
  await page.keyboard.press("End");
  await map(page, /^Floor 2.*Wolf is dead, yet stands at 2,2/).waitFor();
  await shows(panel(page, "Picture"), "blocked at 2,2");
  await shows(page.getByRole("group", { name: "Monsters" }), /Wolf\s*dead true\s*sees_player true\s*hostile true/);

  await button(panel(page, "Log"), /T6 STAIRS/).click();
  await map(page, /^Floor 1.*Wolf died at 3,2/).waitFor();
  assert.deepEqual(await arrivals(page).getByRole("button").allTextContents(), ["† Wolf", "Orc"]);

  await button(page, "check-alive").click();
  await page.keyboard.press("End");
  await map(page, /^Floor 2.*Orc is at 2,2/).waitFor();
  await shows(arrivals(page), "none");
});

test("clicks alone lead from the blocked line to the moment the wolf was listed", async (page) => {
  await openGallery(page, "stairs/dead-arrival.tick");
  await button(page, "Go to the end").click();
  await button(panel(page, "Log"), /The way is blocked\./).click();
  const why = panel(page, "Why");
  await shows(why, /printed by Dungeon::try_move/);
  await shows(why, /is an entity in the way\?.*Wolf.*blocked by entity/);

  const listed = button(why, /was stored at T2 for Wolf, in arrival list of floor 2/);
  const [strip, clause] = [await why.boundingBox(), await listed.boundingBox()];
  assert.ok(clause.y + clause.height <= strip.y + strip.height, "the clause is in sight without scrolling");
  await listed.click();
  await shows(narration(page), /is stored for Wolf in arrival list of floor 2/);
  await shows(panel(page, "Source").locator(".current"), "list.push(monster.clone());");
  await map(page, /^Floor 1.*Wolf is at 3,2, and on the other floor's arrival list/).waitFor();
});

test("the timeline's keys add no move, and w walks north", async (page) => {
  const text = 'system stairs\ntitle "A walk"\nmonster a "Wolf" at 2 2\n';
  await pick(page, { name: "walk.tick", text });
  await map(page, /^Floor 1.*Player is at 3,2/).waitFor();
  for (const key of ["+", "[", "]", "-", "v", "0", "w"]) await page.keyboard.press(key);
  await map(page, /^Floor 1.*Player is at 3,1/).waitFor();
  assert.equal(await editor(page).inputValue(), `${text}go north\n`);
});

test("the wolf leaves the pictured list as it is taken, before it arrives", async (page) => {
  await openGallery(page, "stairs/dead-arrival.tick");
  await page.keyboard.press("End");
  await button(panel(page, "Log"), /ARRIVE Wolf/).click();
  assert.deepEqual(await arrivals(page).getByRole("button").allTextContents(), ["Orc"]);
});

test("keys and buttons walk the player, a line for each move", async (page) => {
  const text = 'system stairs\ntitle "A walk"\nmonster a "Wolf" at 2 2\n';
  await pick(page, { name: "walk.tick", text });
  await map(page, /^Floor 1.*Player is at 3,2/).waitFor();
  for (const key of ["a", "f", "r", "d"]) await page.keyboard.press(key);
  await map(page, /^Floor 2.*Player is at 4,2/).waitFor();
  assert.ok(await button(page, "Take the stairs").isDisabled());

  await button(page, "Go west").click();
  await button(page, "Take the stairs").click();
  await map(page, /^Floor 1.*Player is at 3,2/).waitFor();
  const walked = `${text}go west\nstairs\ntick\ngo east\ngo west\nstairs\n`;
  assert.equal(await editor(page).inputValue(), walked);
  await page.keyboard.press("Control+z");
  await map(page, /^Floor 2.*Player is at 3,2/).waitFor();
  await page.keyboard.press("f");
  await map(page, /^Floor 1.*Player is at 3,2/).waitFor();

  await editor(page).press("Control+End");
  await page.keyboard.type("# wasd");
  assert.equal(await editor(page).inputValue(), `${walked}# wasd`);
});

test("a phone shows floors that are too large for both one at a time, and follows the player", async (page) => {
  const floor = (number, stair) => `floor ${number}\n${stair}....\n${".....\n".repeat(13)}end\n`;
  await pick(page, { name: "deep.tick", text: `system stairs\n${floor(1, ">")}${floor(2, "<")}tick\n` });
  await map(page, /^Floor 1.*Player is at 0,0/).waitFor();
  assert.equal(await map(page, /^Floor 2/).count(), 0);
  await button(page, "Floor 2").click();
  await map(page, /^Floor 2/).waitFor();
  await button(page, "Floor 1").click();
  await button(page, "Take the stairs").click();
  await map(page, /^Floor 2.*Player is at 0,0/).waitFor();
}, { viewport: { width: 360, height: 740 } });
