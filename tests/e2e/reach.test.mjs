// What matters is in view and in reach: on a phone, in a low window, in a frame, and by keyboard.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { isInView, layoutFaults, layoutFaultsAt } from "./layout.mjs";
import { button, more, narration, openGallery, pageTests, panel, pick, root, shows } from "./site.mjs";

const test = pageTests();
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };
const SCENARIOS = readdirSync(join(root, "scenarios"), { recursive: true }).filter((name) => /^\w+.[\w-]+\.tick$/.test(name));
const hasFocus = (locator) => locator.evaluate((element) => element === document.activeElement);

test("on a phone, the step buttons and the narration are in view beside every panel", async (page) => {
  await shows(panel(page, "Findings"), "wrong-occupant");
  for (const name of ["Slots", "Timeline", "Value flow", "Source", "Log"]) {
    await panel(page, name).scrollIntoViewIfNeeded();
    for (const part of [button(page, "Step back"), button(page, "Step forward"), narration(page), panel(page, name).locator("> header")]) {
      assert.ok(await isInView(part), `${part} beside ${name}`);
    }
  }
}, PHONE);

test("on a phone, the top of the debugger has Slots and the line of Source at every step of the Goblin bug", async (page) => {
  await shows(panel(page, "Findings"), "wrong-occupant");
  for (let steps = 0; !(await narration(page).textContent()).includes("but reached"); steps++) {
    assert.ok(steps < 60);
    await button(page, "Step forward").tap();
    const line = page.locator(".source .current");
    assert.ok(await isInView(panel(page, "Slots").getByRole("button", { name: "E0", exact: true })));
    if (await line.count()) assert.ok(await isInView(line.first()), await narration(page).textContent());
  }
  assert.ok(await isInView(button(panel(page, "Slots"), /65$/)));
  await shows(page.locator(".source .current"), "entity.hp");
}, PHONE);

test("on a phone, the log's last words and the whole answer can be read", async (page) => {
  await shows(panel(page, "Findings"), "wrong-occupant");
  await button(page, "Go to the end").tap();
  await button(panel(page, "Log"), /hp 100 → 65/).waitFor();
  await button(panel(page, "Slots"), /65$/).tap();
  assert.ok(await isInView(panel(page, "Why").locator(".answer")));
  assert.ok(await isInView(button(page, "Step back")));
  assert.deepEqual(await layoutFaults(page), []);
}, PHONE);

test("Fix it is in view in every scenario, with its finding closed or open", async (page) => {
  let offers = 0;
  for (const name of SCENARIOS) {
    await openGallery(page, name);
    const fix = button(page, /^Fix it/);
    if (!(await fix.count())) continue;
    offers++;
    assert.ok(await isInView(fix), name);
    await page.locator(".finding > button, .failure").first().dispatchEvent("click");
    assert.ok(await isInView(fix), `${name}, opened`);
  }
  assert.ok(offers >= 23, `${offers} scenarios offer a fix`);
});

test("under a picture in a low window, Timeline has room for three lanes and Slots for five rows", async (page) => {
  await openGallery(page, "events/ghost-damage.tick");
  for (const [name, list, height] of [["Timeline", ".timeline", 22 + 3 * 44], ["Slots", ".slots", 26 + 5 * 26]]) {
    await button(page.locator(".tabs"), name).press("Enter");
    await page.locator(".tabs :focus", { hasText: name }).waitFor();
    assert.ok((await page.locator(list).boundingBox()).height >= height, name);
  }
}, { viewport: { width: 1280, height: 720 } });

test("long labels stay inside every panel", async (page) => {
  const label = (end) => `BP_EnemyCharacter_Goblin_Shaman_Elite_C_2147482_Variant_${end}`;
  const events = [
    { ev: "spawn", id: 1, label: label("A"), set: { hp: 30 } },
    { ev: "hold", ref: "r", id: 1, in: label("Q"), label: label("H") },
    { ev: "tick" },
    { ev: "despawn", id: 1 },
    { ev: "spawn", id: 1, label: label("B"), set: { hp: 10 } },
    { ev: "use", ref: "r", set: { hp: 0 } },
  ];
  await pick(page, { name: "long.jsonl", text: events.map((event) => JSON.stringify(event)).join("\n") });
  await shows(panel(page, "Value flow"), label("B"));
  await shows(panel(page, "Slots"), /…\w+_B.*…\w+_A/);
  assert.deepEqual(await layoutFaultsAt(page), []);
  await button(panel(page, "Slots"), "10 → 0").click();
  assert.deepEqual(await layoutFaultsAt(page), []);
});

test("the 65 is a few keys away, by the skip links or by g", async (page) => {
  await shows(panel(page, "Findings"), "wrong-occupant");
  await page.keyboard.press("End");
  const value = button(panel(page, "Slots"), /65$/);
  const press = async (keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press(["Tab"]);
  await button(page, "To Slots").waitFor();
  await press(["Tab", "Tab", "Tab", "Tab", "Enter"]);
  assert.ok(await hasFocus(value));
  await value.blur();
  await press(["g", "g", "g", "g", "Enter"]);
  await shows(panel(page, "Why"), "65");
});

/** Leaves the page for another of the same server, which has it in a frame. */
async function embed(page, attributes) {
  const source = page.url().replace("?debug", "?embed");
  const body = `<iframe src="${source}" width="760" height="520" ${attributes}></iframe>`;
  await page.route("**/blog", (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(new URL("/blog", source).href);
  return page.frameLocator("iframe");
}

test("an embedded Compare shows both runs, and what differs", async (page) => {
  await more(page, "Compare");
  await shows(page.locator(".compare"), "passes");
  await page.waitForURL(/#v/);
  const frame = await embed(page, "");
  await button(frame, "Go to the end").click();
  assert.ok(await isInView(button(panel(frame, "Slots A"), /65$/)));
  assert.ok(await isInView(button(panel(frame, "Slots B"), /100$/)));
  await button(frame, "Differences").click();
  assert.ok(await isInView(button(frame, /state first differs/)));
});

test("in a sandboxed frame the page starts, if its server lets it read its own files", async (page) => {
  await page.route("**/*.{js,wasm}", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, headers: { ...response.headers(), "access-control-allow-origin": "*" } });
  });
  const frame = await embed(page, 'sandbox="allow-scripts"');
  await button(frame, "Go to the end").click();
  await shows(narration(frame), "found 65");
});

test("in a sandboxed frame that cannot read its own files, the page says what to do", async (page, errors) => {
  const frame = await embed(page, 'sandbox="allow-scripts"');
  await shows(frame.getByRole("alert"), /sandbox.*allow-same-origin/);
  await page.close();
  assert.match(errors.splice(0).join("\n"), /CORS/);
});
