// The course and its cases, in Python and C#.

import assert from "node:assert/strict";
import { tabTo, tooWide, violations } from "./access.mjs";
import { CASES, COURSE, check, give, keyOf, openLesson, textOf, toLessons, verdict, work, write } from "./learner.mjs";
import { button, pageTests, panel, shows } from "./site.mjs";

const test = pageTests();
const LAPTOP = { viewport: { width: 1366, height: 768 } };
const ROUNDS = [
  { name: "Python, in English", code: "python", title: "Python", script: /[a-z]{3} [a-z]{2}/, options: LAPTOP },
  { name: "C#, in Korean at 390 px", code: "csharp", title: "C#", script: /[가-힣]/, options: { locale: "ko-KR", viewport: { width: 390, height: 844 } } },
];

async function choose(page, title) {
  await toLessons(page);
  await button(page, title).click();
}

for (const { name, code, title, script, options } of ROUNDS) {
  test(`the course is completed in ${name}, with wrong answers on the way`, async (page) => {
    await choose(page, title);
    for (const [index, file] of COURSE.entries()) {
      await openLesson(page, index + 1, "course");
      for (const { question } of keyOf(textOf(file), 1, code)) {
        assert.match(await page.locator(".reading").innerText(), script);
        if (question) assert.match(await work(page, question), script);
        assert.deepEqual(await tooWide(page), []);
        await page.locator(".onward-page.primary").click();
      }
      await page.locator(".course .card.done").nth(index).waitFor();
    }
  }, options);
}

test("each case's fix passes its hidden tests in the page's own Python", async (page) => {
  for (const [index, file] of CASES.entries()) {
    await openLesson(page, index + 1, "cases");
    await button(page, "Page 4").click();
    await page.locator(".mending").waitFor();
    await give(page, keyOf(textOf(file)).at(-1).question, true);
    await verdict(page, "good").waitFor();
    await button(page, "All lessons").click();
    await shows(page.locator(".cases li").nth(index), "1/4");
  }
});

test("a fix in Python is told of its slip, its endless loop and its hidden symptom, and outlasts a reload", async (page) => {
  const { program } = keyOf(textOf(CASES[0])).at(-1).question.key;
  await openLesson(page, 1, "cases");
  await button(page, "Page 4").click();
  await write(page, program.replace("def take(self, item):", "def take(self, item)"));
  await check(page);
  await shows(page.locator(".cm-mistake-message"), "SyntaxError");
  assert.equal(await page.locator(".verdict").count(), 0);
  await write(page, "while True:\n    pass\n");
  await check(page);
  await shows(verdict(page, "fault"), "does not get to its end");
  await write(page, program.replace("list(kit)", "kit").replace(/^print.*/m, 'print("Tom has sword, bread")'));
  await check(page);
  await shows(verdict(page, "fault"), "only the symptom is gone");

  await page.waitForTimeout(600);
  await page.reload();
  await shows(page.locator(".cm-content"), "self.items = kit");
  await button(page, "Run and step").click();
  await button(page, "To the end").click();
  await shows(panel(page, "Output"), "Tom has sword, bread");
  await button(page, "Edit").click();
  await write(page, program.replace("list(kit)", "kit[:]"));
  await check(page);
  await shows(verdict(page, "good"), "every hidden test passes");
}, LAPTOP);

test("a prediction cannot be stepped past, and a line can be chosen by keyboard", async (page) => {
  await openLesson(page, 1, "course");
  await button(page, "Page 3").click();
  const { key } = keyOf(textOf(COURSE[0]))[2].question;
  const marked = await page.locator(".source .current").innerText();
  for (const pressed of ["ArrowRight", "End", "F8"]) await page.keyboard.press(pressed);
  assert.equal(await page.locator(".source .current").innerText(), marked);
  await tabTo(page, page.locator(".source input").first());
  await page.keyboard.press("Space");
  for (let presses = 0; presses < 60 && !(await page.locator(`.source input[value="${key}"]:checked`).count()); presses++) {
    await page.keyboard.press("ArrowDown");
  }
  await page.locator(".check-answer").press("Enter");
  await verdict(page, "good").waitFor();
}, LAPTOP);

test("each kind of page, and a worksheet, has no axe finding", async (page) => {
  const faults = [];
  await choose(page, "C#");
  faults.push(...(await violations(page)));
  await openLesson(page, 2, "cases");
  for (const [index, { question }] of keyOf(textOf(CASES[1]), 1, "csharp").entries()) {
    await button(page, `Page ${index + 1}`).click();
    await give(page, question, false);
    await verdict(page, "fault").waitFor();
    faults.push(...(await violations(page)));
  }
  await button(page, "Python").click();
  await page.locator(".cm-content").waitFor();
  faults.push(...(await violations(page)));
  await button(page, "Worksheet").click();
  await shows(page.locator(".paper"), "class Room:");
  assert.doesNotMatch(await page.locator(".paper").innerText(), /click|listeners\.remove/i);
  assert.deepEqual([...faults, ...(await violations(page))], []);
}, LAPTOP);
