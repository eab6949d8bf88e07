// The course with a reload, Back, a second tab and a projector.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { LESSONS, check, give, keyOf, openLesson, toLessons, verdict } from "./learner.mjs";
import { button, editor, pageTests, pick, root, shows } from "./site.mjs";

const test = pageTests();
const textOf = (number) => readFileSync(join(root, "lessons", LESSONS[number - 1]), "utf8");
const turnTo = (page, number) => page.locator(".pages button").nth(number - 1).click();
const current = (page) => page.locator(".pages [aria-current]").innerText();
const card = (page, number) => page.locator(".contents .systems ol > li").nth(number - 1);
const seedOf = async (page) => (await page.locator(".lesson-bar .choices").innerText()).match(/\d+/)?.[0];

/** Waits until this many pages have a tick. */
const ticks = (page, count) => page.waitForFunction((count) => document.querySelectorAll(".pages .done").length === count, count);

/** The page stores its progress once it has drawn it, which a test, unlike a person, can outrun. */
const stored = (page, text, isThere = true) =>
  page.waitForFunction(({ text, isThere }) => (localStorage["tickscope.progress"] ?? "").includes(text) === isThere, { text, isThere });

/** From its first page, back to the list. */
async function finish(page, text) {
  for (const { question } of keyOf(text, await seedOf(page))) {
    if (question) await give(page, question, true);
    await page.locator(".onward-page.primary").click();
  }
}

async function secondTab(page) {
  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.locator(".lesson").waitFor();
  return other;
}

async function erase(page, scope, name) {
  await button(scope, name).click();
  await button(page.getByRole("dialog"), name).click();
}

test("progress merges between two tabs, and a reset reaches both", async (page) => {
  await openLesson(page, 1);
  const other = await secondTab(page);
  await finish(page, textOf(1));
  await ticks(other, 7);
  await other.locator(".onward-page").click();
  await verdict(other, "good").waitFor();
  await page.reload();
  await shows(card(page, 1), "Done");

  await button(card(page, 1), "Reset").click();
  await button(page, "Cancel").click();
  await shows(card(page, 1), "Done");
  await erase(page, card(page, 1), "Reset");
  await card(page, 1).locator(".card:not(.done)").waitFor({ state: "attached" });
  await ticks(other, 0);
  await other.locator(".check-answer").waitFor();
  await page.reload();
  await card(page, 1).locator(".card:not(.done)").waitFor({ state: "attached" });
});

test("Done and the ticks outlast New case and Back", async (page) => {
  await openLesson(page, 10);
  await finish(page, textOf(10));
  await card(page, 10).locator(".card").click();
  const seed = await seedOf(page);
  while ((await seedOf(page)) === seed) await button(page, "New case").click();
  await page.locator(".check-answer").waitFor();
  await ticks(page, 6);
  await page.goBack();
  await verdict(page, "good").waitFor();
  await ticks(page, 6);
  await button(page, "All lessons").click();
  await shows(card(page, 10), "Done");
});

test("the learner's own text outlasts a reload and is there on a revisit", async (page) => {
  await openLesson(page, 4);
  const mine = `${await editor(page).inputValue()}\ndespawn a\nspawn mine hp 50\ntick 9`;
  await editor(page).fill(mine);
  await stored(page, "spawn mine");
  await page.reload();
  assert.equal(await editor(page).inputValue(), mine);
  await check(page);
  await turnTo(page, 7);
  await give(page, { form: "typed", key: "9,0" }, true);
  await shows(verdict(page, "fault"), "whole number");
  await page.locator("input.typed").fill("90 hp");
  await stored(page, "90 hp");
  await page.reload();
  assert.equal(await page.locator("input.typed").inputValue(), "90 hp");
  await check(page);
  await turnTo(page, 1);
  await verdict(page, "good").waitFor();
  assert.equal(await editor(page).inputValue(), mine);
  await turnTo(page, 7);
  await verdict(page, "good").waitFor();
  assert.equal(await page.locator("input.typed").inputValue(), "90 hp");
});

test("a practice question counts once, though Back returns to it", async (page) => {
  const content = { lesson: { name: "practice", page: 0, seed: 1 } };
  await page.goto(`${page.url().split("#")[0]}#v1.${deflateSync(JSON.stringify(content)).toString("base64url")}`);
  async function solve() {
    const options = await page.locator(".question input[type=radio]").count();
    for (let tried = 0; !(await verdict(page, "good").count()); tried++) {
      assert.ok(tried < 25, "an answer is accepted");
      await give(page, options ? { form: "pick", key: tried } : { form: "typed", key: String(tried < 4 ? tried : 120 - 5 * tried) }, true);
    }
  }
  await page.locator(".check-answer").waitFor();
  await solve();
  await button(page, "Another question").click();
  await shows(page.locator("#lesson-heading"), "Question 2");
  await page.goBack();
  await button(page, "Try it again").click();
  await solve();
  assert.equal(await page.locator(".lesson-bar .pages").innerText(), "1 solved");
});

test("the projector starts unanswered, outlasts a reload, and leaves the teacher's progress", async (page) => {
  await openLesson(page, 1);
  await finish(page, textOf(1));
  await card(page, 1).locator(".card").click();
  await turnTo(page, 2);
  await verdict(page, "good").waitFor();
  await button(page, "Projector").click();
  await ticks(page, 0);
  await give(page, keyOf(textOf(1))[1].question, true);
  await page.reload();
  await page.locator(".projector .check-answer").waitFor();
  assert.equal(await current(page), "2");
  await erase(page, page.locator(".lesson-bar"), "Reset");
  await button(page, "All lessons").click();
  await shows(card(page, 1), "Done");
  await button(page, "Turn it off").click();
  await card(page, 1).locator(".card").click();
  await ticks(page, 7);
});

for (const [width, height, locale] of [[1280, 720, "en-US"], [1024, 768, "ko-KR"]]) {
  test(`the projector at ${width}×${height} shows each question and its Check`, async (page) => {
    const isOnTop = (element) => {
      const box = element.getBoundingClientRect();
      return [box.top + 2, box.bottom - 2].every((y) => element.contains(document.elementFromPoint(box.left + box.width / 2, y)));
    };
    await openLesson(page, 1);
    await page.locator(".for-class").click();
    for (const index of LESSONS.keys()) {
      await page.locator(".lesson-bar > button").first().click();
      await card(page, index + 1).locator(".card").click();
      while (await page.locator(".lesson").count()) {
        for (const wanted of await page.locator(".prompt, .check-answer, .onward-page").all()) {
          assert.ok(await wanted.evaluate(isOnTop), `lesson ${index + 1}, page ${await current(page)}: ${await wanted.innerText()}`);
        }
        if (await page.locator(".pages [aria-current]:last-child").count()) break;
        await page.locator(".onward-page").click();
      }
    }
  }, { viewport: { width, height }, locale });
}

test("a double click turns one page, takes one hint, and opens no other lesson", async (page) => {
  await openLesson(page, 2);
  await page.locator(".onward-page").dblclick({ delay: 30 });
  await page.locator(".ask-hint").dblclick({ delay: 30 });
  await shows(page.locator(".hints"), "Hint 1");
  assert.equal(await current(page), "2");
  assert.equal(await page.locator(".hints > li").count(), 1);
  await turnTo(page, 8);
  await page.locator(".onward-page").dblclick();
  await shows(card(page, 2), "2 of 8 pages");
});

test("a teacher's lesson is in the list once it is finished, until it is removed", async (page) => {
  const text = "@lesson 1\n# Who is left?\n@page\n@scenario\nsystem arena\nspawn a hp 85\n@ask value a.hp\n";
  await pick(page, { name: "own.lesson", text });
  await page.locator(".lesson").waitFor();
  await finish(page, text);
  await stored(page, "accepted");
  await page.goto(page.url().split("#")[0]);
  await toLessons(page);
  const own = page.locator(".own > li");
  await shows(own, /Who is left\?.*Done/s);
  await own.locator(".card").click();
  await verdict(page, "good").waitFor();
  await button(page, "All lessons").click();
  await erase(page, own, "Remove");
  await stored(page, "Who is left?", false);
  await page.reload();
  await page.locator(".contents").waitFor();
  assert.equal(await own.count(), 0);
});
