import assert from "node:assert/strict";
import { LESSONS, check, give, keyOf, openLesson, textOf, toLessons, verdict, work } from "./learner.mjs";
import { button, editor, narration, pageTests, panel, pick, shows } from "./site.mjs";

const test = pageTests();
const overflow = (page) => page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);

// The Korean round is also the one on a phone.
const ROUNDS = [
  { language: "English", script: /[a-z]{3} [a-z]{2}/, options: {} },
  { language: "Korean, at 390 px", script: /[가-힣]/, options: { locale: "ko-KR", viewport: { width: 390, height: 844 } } },
];

for (const { language, script, options } of ROUNDS) {
  // The rounds take turns, since each form of question is in several of these lessons.
  for (const [index, file] of [...LESSONS.entries()].filter(([index]) => index % 2 === Number("locale" in options))) {
    test(`${file} is completed in ${language}, wrong answers included`, async (page) => {
      await openLesson(page, index + 1);
      const seed = (await page.locator(".lesson-bar .choices").innerText()).match(/\d+/)?.[0];
      for (const { question } of keyOf(textOf(file), seed)) {
        assert.match(await page.locator(".reading").innerText(), script);
        assert.equal(await overflow(page), 0);
        if (question) assert.match(await work(page, question), script);
        assert.equal(await overflow(page), 0);
        await page.locator(".onward-page.primary").click();
      }
      await page.locator(".contents .systems ol > li").nth(index).locator(".card.done").waitFor();
      assert.equal(await page.locator(".card.done").count(), 1);
    }, options);
  }
}

const OWN = `@lesson 1
# Who gets hit?
@page
@scenario
system arena
set target slot
spawn a "Goblin-A" hp 100
damage a 35 after 3
despawn a
spawn b "Goblin-B" hp 100
tick 3
expect b.hp = 100
@show scenario slots timeline findings
@at after "spawn b"
# A hit is on its way
<b id="raw">bold</b> ![a picture](https://example.org/a.png) [a link](javascript:void(0))
@ask value b.hp
@page
@ask fix
@page
@set target handle
@show sink
@ask sink detached
`;

async function openOwn(page, text = OWN) {
  await pick(page, { name: "own.lesson", text });
  await page.locator(".lesson").waitFor();
}

test("what would give the answer away is hidden and out of reach until it is given", async (page) => {
  await openOwn(page);
  const position = () => page.getByRole("slider").getAttribute("aria-valuetext");
  const before = await position();
  for (const key of ["ArrowRight", "End", "Shift+ArrowRight", "ArrowDown", "n", "c"]) await page.keyboard.press(key);
  await page.locator(".editor .number").last().click();
  await panel(page, "Slots").getByRole("button", { name: "Goblin-B" }).click();
  assert.equal(await position(), before);
  const telling = page.locator(".lane .doomed, .slots .caution, .marks i, .why, .finding, .next-move, .editor .mark, .bug");
  assert.equal(await telling.count(), 0);
  assert.equal(await editor(page).isEditable(), false);
  await page.keyboard.press("ArrowLeft");
  assert.notEqual(await position(), before);

  await page.locator("input.typed").fill("100");
  await check(page);
  await shows(verdict(page, "fault"), "with target set to handle");
  assert.doesNotMatch(await page.locator("main").innerText(), /\b65\b/);
  await page.locator("input.typed").fill("65");
  await page.keyboard.press("Enter");
  await shows(panel(page, "Findings"), "wrong-occupant");
  await shows(panel(page, "Slots"), "65");
  assert.equal(await page.locator(".next-move, .bug").count(), 0, "the next page asks for the fix");

  await page.locator(".onward-page").click();
  assert.equal(await telling.count(), 0);
  await button(page, "never").click();
  await check(page);
  await shows(verdict(page, "fault"), "The cause is still there");
  await button(page, "handle").click();
  await check(page);
  await shows(panel(page, "Findings"), "No faults");
});

test("detaching the sink silences the callback and leaves the game's values alone", async (page) => {
  await openOwn(page);
  await button(page, "Page 3").click();
  const sink = panel(page, "Trace sink");
  await shows(sink, "if let Some(sink) = &self.sink");
  await shows(sink, /Log lines among them: 5.*DROP DAMAGE.*b\.hp = 100/s);
  await button(sink, "Detached").click();
  await shows(sink, /Calls: 0\. Log lines among them: 0.*b\.hp = 100/s);
});

test("a lesson's text stays text, and one language serves for both", async (page) => {
  await openOwn(page);
  await shows(page.locator(".reading .markup[lang=en]"), '<b id="raw">bold</b> a picture a link');
  assert.equal(await page.locator(".reading :is(b, img, a)").count(), 0);
  assert.match(await page.locator(".prompt").innerText(), /[가-힣]/);
}, { locale: "ko-KR" });

test("a broken lesson is refused with its line, and what was open stays", async (page) => {
  await pick(page, { name: "own.lesson", text: OWN.replace('after "spawn b"', "call nowhere") });
  await shows(page.locator(".status"), /line 14.*never happens/is);
  await shows(page.locator(".document"), "A new goblin");
});

test("a lesson never touches the draft", async (page) => {
  const draft = "system arena\nspawn mine hp 7\n";
  await editor(page).fill(draft);
  await shows(panel(page, "Scenario"), "spawn mine");
  await openOwn(page);
  await give(page, { form: "typed", key: "65" }, true);
  await editor(page).fill("system arena\nspawn theirs hp 1");
  await shows(panel(page, "Slots"), "theirs");
  await button(page, "Debug").click();
  assert.equal(await editor(page).inputValue(), draft);
  assert.doesNotMatch(await page.evaluate(() => localStorage.getItem("tickscope.drafts")), /theirs|Goblin/);
});

async function doTwoPages(page) {
  await openLesson(page, 1);
  for (const { question } of keyOf(textOf(LESSONS[0])).slice(0, 2)) {
    if (question) await give(page, question, true);
    await page.locator(".onward-page.primary").click();
  }
  await button(page, "All lessons").click();
  await shows(page.locator(".systems .card").first(), /[23] of \d+ pages/);
}

test("progress outlives the page, and an answer that was shown does not count", async (page) => {
  await doTwoPages(page);
  await page.goto(page.url().split("#")[0]);
  await narration(page).waitFor();
  await openLesson(page, 1);
  await shows(page.locator(".pages [aria-current]"), "3");
  await button(page, "Page 2, done").waitFor();

  await openOwn(page);
  for (let tries = 0; tries < 2; tries++) await give(page, { form: "typed" }, false);
  await button(page, "Show the answer").click();
  await shows(page.locator(".verdict.told"), "65");
  assert.equal(await page.locator(".pages .done").count(), 0);
});

const STORAGES = {
  blocked: () => Object.defineProperty(window, "localStorage", { get: () => { throw new DOMException("no", "SecurityError"); } }),
  full: () => (Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError"); }),
  damaged: () => localStorage.setItem("tickscope.progress", '{"version":1,"lessons":{"01-owners":{"page":-1}}}'),
};
for (const [name, script] of Object.entries(STORAGES)) {
  test(`progress lasts the visit when storage is ${name}`, doTwoPages, { setUp: (page) => page.addInitScript(script) });
}

test("practice goes on with new questions", async (page) => {
  await toLessons(page);
  await page.locator(".card.practice").click();
  const seen = new Set();
  for (let round = 0; round < 8; round++) {
    await page.locator(".check-answer").waitFor();
    seen.add((await editor(page).inputValue()) + (await page.locator(".prompt").innerText()));
    await page.locator(".onward-page").click();
  }
  assert.equal(seen.size, 8);
});

test("the projector enlarges the lesson, and the worksheet prints its key apart", async (page) => {
  await openOwn(page);
  const height = async () => (await page.locator(".slots th").first().boundingBox()).height;
  const before = await height();
  await button(page, "Projector").click();
  assert.ok((await height()) > before * 1.2);
  assert.equal(await overflow(page), 0);

  await button(page, "Worksheet").click();
  assert.equal(await page.locator(".paper.key").count(), 0);
  await page.getByRole("checkbox", { name: "With the key" }).check();
  await page.emulateMedia({ media: "print" });
  const questions = page.locator(".paper section").first();
  const key = page.locator(".paper.key");
  await shows(questions, "What is b.hp at the end of the run?");
  assert.doesNotMatch(await questions.innerText(), /\b65\b/);
  await shows(key, /65.*target=handle/s);
  assert.equal(await key.evaluate((paper) => getComputedStyle(paper).breakBefore), "page");
  assert.equal(await page.locator(".top-bar").isVisible(), false);
});
