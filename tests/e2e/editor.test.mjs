import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { button, editor, narration, openGallery, pageTests, panel, pick, shows } from "./site.mjs";

const test = pageTests();

async function typeAtEnd(page, text) {
  await editor(page).focus();
  await page.keyboard.press("Control+End");
  await page.keyboard.type(text);
}

test("a typo shows its place and loses nothing, even over a reload", async (page) => {
  await page.keyboard.press("End");
  await typeAtEnd(page, "spwan c hp 5");
  await shows(panel(page, "Scenario"), /Line 12, column 1:.*Did you mean spawn\?/);
  await shows(page.locator(".editor .wrong"), "spwan");
  await shows(panel(page, "Scenario"), "out of date");
  await shows(panel(page, "Slots"), "Goblin-B65");
  const text = await editor(page).inputValue();
  await page.reload();
  await shows(panel(page, "Scenario"), "Did you mean");
  assert.equal(await editor(page).inputValue(), text);
  await editor(page).fill(text.replace("spwan", "spawn"));
  await shows(panel(page, "Scenario"), "edits run at once");
});

test("completions write a line, keys are off meanwhile, and it reruns", async (page) => {
  await page.keyboard.press("End");
  await typeAtEnd(page, "desp");
  await shows(page.getByRole("listbox"), "despawn NAME");
  await page.keyboard.press("Enter");
  await shows(page.getByRole("listbox"), "b");
  await page.keyboard.press("Tab");
  await shows(panel(page, "Log"), "T3 DESPAWN E0 Goblin-B");
  assert.match(await editor(page).inputValue(), /despawn b $/);
});

test("the bug can be made with buttons alone", async (page) => {
  await editor(page).fill("system arena\nset target slot\n");
  const press = async (word, form) => {
    const lines = (await editor(page).inputValue()).split("\n").length;
    await button(page.getByRole("group", { name: "Add a line" }), word).click();
    if (form) await button(page, form).click();
    await shows(page.locator(".editor .current .number"), String(lines));
  };
  await press("spawn");
  await press("damage", "damage a 35 after 1");
  await press("despawn");
  await press("spawn");
  await press("tick");
  await shows(panel(page, "Findings"), "wrong-occupant");
  await shows(panel(page, "Slots"), "100 → 65");
});

test("undo takes back typing, added lines and switches in turn", async (page) => {
  const original = await editor(page).inputValue();
  const spawn = button(page.getByRole("group", { name: "Add a line" }), "spawn");
  await button(page, "handle").click();
  await page.locator(".finding").waitFor({ state: "detached" });
  const switched = await editor(page).inputValue();
  await spawn.click();
  await shows(panel(page, "Slots"), "Goblin-C");
  const added = await editor(page).inputValue();

  await editor(page).press("Control+End");
  await page.keyboard.type("#");
  await editor(page).blur();
  await page.keyboard.press("Control+z");
  assert.equal(await editor(page).inputValue(), added);

  await editor(page).press("Control+z");
  await panel(page, "Slots").getByText("Goblin-C").waitFor({ state: "detached" });
  assert.equal(await editor(page).inputValue(), switched);
  await editor(page).blur();
  await page.keyboard.press("Control+z");
  await shows(panel(page, "Findings"), "wrong-occupant");
  assert.equal(await editor(page).inputValue(), original);
});

test("clicking a line runs to it", async (page) => {
  await page.locator(".editor .number", { hasText: /^8$/ }).click();
  await shows(narration(page), "is despawned");
});

test("a scenario is saved as it is, and opens again from UTF-16", async (page) => {
  const text = 'system arena\ntitle "고블린 <b>x</b>"\nspawn a "<img src=x>" hp 7\n';
  await editor(page).fill(text);
  await shows(panel(page, "Slots"), "<img src=x>");
  await button(page, "Save").click();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, /\.tick/).click()]);
  assert.equal(await readFile(await download.path(), "utf8"), text);
  await openGallery(page, "arena/goblin.tick");
  await pick(page, { name: "a.tick", text: Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le") });
  await shows(page.locator(".document"), "고블린 <b>x</b>");
  assert.equal(await editor(page).inputValue(), text);
});

test("opening and editing another scenario keeps the earlier draft in the gallery", async (page) => {
  await editor(page).fill('system arena\ntitle "Mine"\ntick\n');
  await page.locator(".document").click();
  await button(page, /counter wraps/).click();
  await shows(page.locator(".document"), "counter wraps");
  await typeAtEnd(page, "tick");
  await page.reload();
  await page.locator(".document").click();
  await button(page, /Your drafts/).click();
  await button(page, /^Mine/).click();
  await shows(page.locator(".document"), "Mine");
});

test("a long run can be cancelled, and an edit cancels it too", async (page) => {
  await editor(page).fill("system arena\ntick 6000000");
  await button(page, "Cancel").click();
  await shows(panel(page, "Scenario"), "cancelled");
  await shows(panel(page, "Slots"), "Goblin-A");
  await editor(page).fill("system arena\ntick 6000001");
  await button(page, "Cancel").waitFor();
  await editor(page).fill("system arena\nspawn quick hp 1");
  await shows(panel(page, "Slots"), "quick");
  await button(page, "Cancel").waitFor({ state: "detached" });
});

test("a large run renders only what is in view", async (page) => {
  // Typing it would take Chromium a layout for each line.
  const text = `system arena\nset capacity 1000000\nrepeat 5000\nspawn a hp 9\ndamage a 1 after 2\nend\n${"tick\n".repeat(2000)}`;
  await pick(page, { name: "large.tick", text });
  await shows(page.locator(".position"), /of \d{3},\d{3}/);
  await button(page, "Go to the end").click();
  await shows(page.locator(".editor .current .number"), "2006");
  assert.ok((await page.locator("*").count()) < 4000);
});

test("with storage blocked the page works, and says that the draft is not kept", async (page) => {
  await typeAtEnd(page, "tick");
  await shows(page.getByRole("alert"), "will not store your draft");
}, {
  setUp: (page) => page.addInitScript(() => Object.defineProperty(window, "localStorage", { get() { throw new Error("blocked"); } })),
});

test("a broken scenario file names its line and leaves the editor alone until asked", async (page) => {
  const before = await editor(page).inputValue();
  await pick(page, { name: "typo.tick", text: "system arena\nspwan a hp 1\n" });
  await shows(page.locator(".status"), /typo\.tick was not opened\. Line 2:.*Did you mean spawn/);
  assert.equal(await editor(page).inputValue(), before);
  await button(page, "Open it in the editor").click();
  await shows(page.locator(".editor .wrong"), "spwan");
});
