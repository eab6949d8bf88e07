// The Source panel: the line that it marks, the files that it offers, and those that a person gives it.

import assert from "node:assert/strict";
import { openLesson } from "./learner.mjs";
import { button, narration, pageTests, panel, pick, shows } from "./site.mjs";

const test = pageTests();
const source = (page) => panel(page, "Source");
const marked = (page) => source(page).locator(".current");
const add = (page, name, text) =>
  source(page).locator("input[type=file]:not([webkitdirectory])").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

/** Opens a trace whose finding is at the third of `lines` of `file`. */
function openTrace(page, file, lines) {
  const events = [{ ev: "spawn", id: 1 }, { ev: "despawn", id: 1 }, { ev: "use", id: 1 }];
  const text = events.map((event, index) => `${JSON.stringify({ ...event, at: `${file}:${lines[index]}` })}\n`).join("");
  return pick(page, { name: `${lines.join("-")}.jsonl`, text });
}

for (const viewport of [{ width: 1366, height: 768 }, { width: 360, height: 740 }]) {
  test(`the Goblin bug steps through its guilty line at ${viewport.width} px`, async (page) => {
    await page.keyboard.press("Home");
    for (let steps = 0; !(await narration(page).textContent()).includes("takes effect"); steps++) {
      assert.ok(steps < 30, "the hit is scheduled by now");
      await page.keyboard.press("ArrowRight");
    }
    await shows(marked(page), "Targeting::Slot => Target::Slot(id),");
    const place = `world.rs:${await marked(page).locator(".number").textContent()}`;
    await page.keyboard.press("c");
    await shows(panel(page, "Findings").locator(".story li").first(), new RegExp(`target slot took effect at T0. ${place}$`));
  }, { viewport });
}

test("any file of a system can be picked, until the next step", async (page) => {
  const picker = source(page).getByRole("combobox", { name: "File on show" });
  await picker.selectOption("types.rs");
  await shows(source(page), /pub struct EntityId.*pub struct EntityHandle/s);
  assert.equal(await marked(page).count(), 0);
  await picker.selectOption("free_list.rs");
  await shows(source(page), "struct FreeList");
  await page.keyboard.press("Escape");
  await picker.blur();
  await page.keyboard.press("ArrowRight");
  await marked(page).waitFor();
  assert.equal(await picker.inputValue(), "arena/world.rs");
});

test("a file of any language is added, marks no line if it is too short, and can be removed", async (page) => {
  await openTrace(page, "src/Game.hx", [1, 2, 3]);
  await shows(source(page), "This happened at Game.hx:3");
  await add(page, "Game.hx", "spawn();\nkill();\n");
  await shows(source(page).getByRole("alert"), "an event at line 3, and the file ends at line 2");
  await shows(source(page).locator(".path"), "Game.hx");
  assert.equal(await marked(page).count(), 0);
  await add(page, "Game.hx", "spawn();\nkill();\nhurt();\n");
  await shows(marked(page), "hurt();");
  assert.equal(await source(page).getByRole("alert").count(), 0);
  await button(source(page), "Remove").click();
  await shows(source(page), "This happened at Game.hx:3");
});

test("a file that is kept from another project marks no line until it is accepted", async (page) => {
  await openTrace(page, "Game.cs", [1, 2, 3]);
  await shows(source(page), "This happened at Game.cs:3");
  await add(page, "Game.cs", "a();\nb();\nc();\nd();\ne();\nf();\n");
  await shows(marked(page), "c();");
  await openTrace(page, "Game.cs", [4, 5, 6]);
  await shows(source(page).getByRole("alert"), "added for a trace of other code");
  assert.equal(await marked(page).count(), 0);
  await button(source(page), "It is the right file").click();
  await shows(marked(page), "f();");
});

test("a projector at 1024 by 768 splits no word of the code, and hides none", async (page) => {
  await openLesson(page, 1);
  await button(page, /projector/i).click();
  await button(page, /^Page 3/).click();
  await marked(page).waitFor();
  const faults = await source(page).locator(".source").evaluate((code) => {
    const found = code.scrollWidth > code.clientWidth ? ["it scrolls sideways"] : [];
    const texts = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      for (const word of texts.currentNode.data.matchAll(/\w+/g)) {
        const range = new Range();
        range.setStart(texts.currentNode, word.index);
        range.setEnd(texts.currentNode, word.index + word[0].length);
        if (range.getClientRects().length > 1) found.push(word[0]);
      }
    }
    return found;
  });
  assert.deepEqual(faults, []);
}, { viewport: { width: 1024, height: 768 } });
