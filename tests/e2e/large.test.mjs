// Large recordings: sorting and filtering, zooming and panning, scrolling far, and cancelling long work.

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { traceLines } from "../benches/traces.mjs";
import { button, more, narration, pageTests, panel, pick, shows } from "./site.mjs";

const test = pageTests();

async function openTrace(page, shape, size) {
  await pick(page, { name: "large.jsonl", text: [...traceLines(shape, size)].join("\n") });
  await shows(page.locator(".document"), `${shape} ${size}`);
}

/** The numbers in a column of Slots, once they have settled. */
async function column(page, name) {
  const slots = panel(page, "Slots");
  await slots.getByRole("progressbar").waitFor({ state: "hidden" });
  const index = (await slots.locator("thead th").allTextContents()).indexOf(name);
  const cells = await slots.locator(`tbody:not([aria-hidden]) tr > :nth-child(${index + 1})`).allTextContents();
  return cells.map((text) => Number(text.split("→").at(-1)));
}

const axis = (page) => page.locator(".axis span").allTextContents();

test("Slots sorts and filters by keyboard, and axe-core finds nothing", async (page) => {
  await openTrace(page, "game", 20_000);
  const slots = panel(page, "Slots");
  await page.keyboard.press("End");
  await button(slots, "hp").press("Enter");
  const rising = await column(page, "hp");
  assert.deepEqual(rising, rising.toSorted((a, b) => a - b));
  await page.keyboard.press("Space");
  await shows(slots.locator("[aria-sort=descending]"), "hp");
  assert.equal((await column(page, "hp"))[0], 199);
  await slots.getByRole("searchbox").fill("hp<50");
  assert.equal((await column(page, "hp"))[0], 49);
  await shows(slots, /\d+ of 1,000/);
  await slots.getByRole("searchbox").fill("wolf");
  await column(page, "hp");
  for (const name of await slots.locator("td:nth-child(3)").allTextContents()) assert.match(name, /^Wolf/);
  await button(slots, "occupied").press("Enter");
  await page.keyboard.press("v");
  await page.evaluate(createRequire(import.meta.url)("axe-core").source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
  await slots.getByRole("searchbox").fill("dragon");
  await shows(slots.locator("p:visible"), "No slot passes");
});

test("a sort by a column that the next trace lacks does not stop Slots following the cursor", async (page) => {
  await button(panel(page, "Slots"), "hp").click();
  await pick(page, { name: "bare.jsonl", text: Array.from({ length: 500 }, (_, id) => `{"ev":"spawn","id":${id}}\n`).join("") });
  await shows(panel(page, "Slots").locator("tr.current"), "499");
});

test("a dead life whose fields are on show is named", async (page) => {
  const text = '{"ev":"spawn","id":1,"label":"Wolf","set":{"hp":3}}{"ev":"hold","ref":"r","id":1}{"ev":"despawn","id":1}';
  await pick(page, { name: "dead.jsonl", text });
  await shows(panel(page, "Slots"), /Wolf · ended3/);
});

test("the timeline summarises, and moves by keys, wheel and drag", async (page) => {
  await openTrace(page, "one-slot", 10_000);
  const timeline = panel(page, "Timeline");
  const following = await axis(page);
  await page.keyboard.press("v");
  await shows(timeline, "9,901 lives");
  const { x, y, width } = await page.locator(".timeline").boundingBox();
  const moves = {
    "+": () => page.keyboard.press("Equal"),
    "[": () => page.keyboard.press("BracketLeft"),
    button: () => button(timeline, "Pan on").click(),
    async wheel() {
      await page.mouse.move(x + width / 2, y + 10);
      await page.mouse.wheel(0, -100);
    },
    async drag() {
      await page.mouse.move(x + width / 2, y + 60);
      await page.mouse.down();
      await page.mouse.move(x + width + 40, y + 60, { steps: 4 });
      await page.mouse.up();
    },
  };
  const drawn = () => page.locator(".axis").innerHTML();
  for (const [name, move] of Object.entries(moves)) {
    const before = await drawn();
    await move();
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    assert.notEqual(await drawn(), before, name);
  }
  await page.keyboard.press("Digit0");
  assert.deepEqual(await axis(page), following);
});

test("the scrubber keeps its width from the first step to the last", async (page) => {
  await openTrace(page, "game", 20_000);
  const widthAt = async (key, step) => {
    await page.keyboard.press(key);
    await shows(page.locator(".position"), `step ${step} of`);
    return (await page.locator(".scrubber").boundingBox()).width;
  };
  assert.equal(await widthAt("Home", "0"), await widthAt("End", "19,999"));
});

test("a trace with no ticks has steps on its axis", async (page) => {
  await openTrace(page, "no-ticks", 20_000);
  await shows(page.locator(".axis"), /#[\d,]+#/);
});

test("lists taller than a browser allows scroll to both ends, and follow the cursor", async (page) => {
  const count = 1_000_000;
  await pick(page, { name: "wide.jsonl", text: Array.from({ length: count }, (_, id) => `{"ev":"spawn","id":${id}}\n`).join("") });
  await shows(narration(page), "999999");
  const isInView = async ([list, text]) => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done, 100))));
    const frame = document.querySelector(list).getBoundingClientRect();
    const found = [...document.querySelectorAll(`${list} :is(th, .lane-name title)`)].find((name) => name.textContent === text);
    const box = found?.closest("th, text").getBoundingClientRect();
    return box && box.top >= frame.top && box.bottom <= frame.bottom + 1;
  };
  const inView = async (list, text) => {
    await page.locator(list).getByText(text, { exact: true }).first().waitFor({ state: "attached" });
    assert.ok(await page.evaluate(isInView, [list, text]), `${text} in ${list}`);
  };
  for (const list of [".slots", ".timeline"]) {
    await inView(list, "999999");
    await page.locator(list).evaluate((element) => element.scrollTo(0, 0));
    await inView(list, "0");
    await page.locator(list).evaluate((element) => element.scrollTo(0, element.scrollHeight));
    await inView(list, "999999");
  }
  await page.locator(".scrubber input").fill("654321");
  await inView(".slots", "654321");
  await inView(".timeline", "654321");
  await page.keyboard.press("c");
  await shows(narration(page), "does not happen again");
});

test("a long comparison shows progress, and can be cancelled and taken up again", async (page) => {
  const text = 'system arena\ntitle "Long"\nset target slot\nrepeat 8000\nspawn a hp 9\ndamage a 1 after 2\ntick\ndespawn a\nend';
  await pick(page, { name: "long.tick", text });
  await shows(page.locator(".document"), "Long");
  await page.evaluate(() => {
    const cancel = new MutationObserver(() => {
      if (!document.querySelector(".differences progress:not(.small)")) return;
      cancel.disconnect();
      document.querySelector(".differences button").click();
    });
    cancel.observe(document.body, { subtree: true, childList: true });
  });
  await more(page, "Compare");
  await shows(panel(page, "Differences"), "was cancelled");
  await button(page, "Compare again").click();
  await shows(panel(page, "Differences"), /first differs.*hp/);
});
