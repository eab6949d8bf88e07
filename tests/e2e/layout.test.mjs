// No text is cut off or lies over other text, in any gallery entry or lesson page, from a phone to a desktop.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { layoutFaults, layoutFaultsAt } from "./layout.mjs";
import { LESSONS, openLesson } from "./learner.mjs";
import { openGallery, pageTests, root } from "./site.mjs";

const pageTest = pageTests();
// Nothing is measured while it glides.
const test = (name, body, options) => pageTest(name, body, { reducedMotion: "reduce", ...options });
const GALLERY = readdirSync(join(root, "scenarios"), { recursive: true }).filter((name) => /\.(tick|jsonl)$/.test(name)).sort();

/** Fails with all that is found at the stops of `tour`, which calls its argument at each. */
async function assertWhole(page, tour) {
  const faults = [];
  await tour(async (name) => faults.push(...(await layoutFaultsAt(page)).map((fault) => `${name}: ${fault}`)));
  assert.equal(faults.length, 0, faults.join("\n"));
}

/** Clicks the first of `selector`, and says whether there was one. */
function clickAny(page, selector) {
  return page.evaluate((selector) => {
    const first = document.querySelector(selector);
    first?.click();
    return first !== null;
  }, selector);
}

test("the measuring finds a planted clip, spill and overlap", async (page) => {
  assert.deepEqual(await layoutFaults(page), []);
  const plants = [
    [".narration { max-height: 12px; min-height: 0 }", /is cut off by div\.narration/],
    [".slots .chip { max-width: 30px; overflow: clip }", /"Goblin-A".* is cut off by button\.chip/],
    [".node .fact { white-space: nowrap; letter-spacing: 2em }", /runs out of button\.node/],
    [".flow li { min-width: 900px; text-align: right }", /is cut off by div\.flow/],
    [".top-bar nav { margin-left: -90px }", /"Tickscope".* overlaps "Debug"|"Debug".* overlaps "Tickscope"/],
  ];
  for (const [rule, expected] of plants) {
    await page.evaluate((rule) => {
      document.adoptedStyleSheets = [new CSSStyleSheet()];
      document.adoptedStyleSheets[0].replaceSync(rule);
    }, rule);
    assert.match((await layoutFaults(page)).join("\n"), expected);
  }
}, { ready: ".finding" });

for (const folder of readdirSync(join(root, "scenarios"))) {
  test(`each entry of ${folder} is whole: as it opens, at its finding, and with an answer`, (page) => assertWhole(page, async (look) => {
    const entries = GALLERY.filter((name) => name.startsWith(folder));
    assert.ok(entries.length > 0);
    for (const name of entries) {
      await openGallery(page, name);
      await look(name);
      if (await clickAny(page, ".finding:not(.open) > button")) await look(`${name}, at its finding`);
      await page.keyboard.press("End");
      await clickAny(page, ".slots .value, .slots .chip");
      await look(`${name}, at its end`);
    }
  }));
}

test("each lesson page is whole", (page) => assertWhole(page, async (look) => {
  for (const [index, name] of LESSONS.entries()) {
    await openLesson(page, index + 1);
    const pages = await page.locator(".pages button").all();
    assert.ok(pages.length > 0);
    for (const [number, turn] of pages.entries()) {
      await turn.click();
      await turn.and(page.locator("[aria-current]")).waitFor();
      await look(`${name}, page ${number + 1}`);
    }
    await page.locator(".lesson-bar > button").first().click();
    await page.locator(".top-bar nav button").first().click();
  }
}));
