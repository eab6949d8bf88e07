// A teacher builds a lesson and assigns it, pupils hand it in, and the teacher marks it.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { tooWide, violations } from "./access.mjs";
import { CASES, give, keyOf, openLesson, textOf, toLessons, verdict, write } from "./learner.mjs";
import { button, more, openGallery, pageTests, pick, root, shows } from "./site.mjs";

const test = pageTests();
const pinned = (name) => readFile(join(root, "tests/compat", name), "utf8");
const LESSON = await pinned("v2.lesson");
const asFile = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

async function saved(page, press) {
  const [download] = await Promise.all([page.waitForEvent("download"), press.click()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

test("a lesson is built with a live preview, mistakes at their lines, and its Python recorded in the page", async (page) => {
  await toLessons(page);
  await button(page, "Build a lesson").click();
  await button(page, "Run it").click();
  await shows(page.locator(".workshop .state"), "The lesson plays");
  await shows(page.locator(".preview .prompt"), "How many players");
  assert.deepEqual(await violations(page), []);
  const mine = "@lesson 2\n# Sums\n@page\n@ask value total\n@program p\n```python\ntotal = 2 + 3\n```\n";
  await write(page, mine.replace("value total", "value totl"));
  await shows(page.locator(".workshop .state"), /Line 4.*no totl/i);
  await shows(page.locator(".cm-mistake"), "@ask value totl");
  await write(page, mine.replace("2 + 3", "2 +"));
  await shows(page.locator(".workshop .state"), /Line 7.*SyntaxError/i);
  await write(page, mine);
  await shows(page.locator(".workshop .state"), "The lesson plays");
  await page.reload();
  await shows(page.locator(".preview .prompt"), "What is total");
  const { name, bytes } = await saved(page, button(page, "Save the file"));
  assert.deepEqual([name, keyOf(bytes.toString())[0].question.key], ["sums.lesson", "5"]);
});

test("a lesson starts from the C# that is open in Code", async (page) => {
  await openGallery(page, "programs/csharp-goblin.jsonl");
  await more(page, "Build a lesson on this program");
  await button(page, "Open as a lesson").click();
  await shows(page.locator(".lesson .source"), "new CombatWorld");
});

test("an assignment has no key, and its hand-in is marked afresh", async (page) => {
  await pick(page, { name: "potion.lesson", text: LESSON });
  await button(page, "Assign").click();
  assert.deepEqual(await violations(page), []);
  const link = await page.getByRole("textbox", { name: "Assignment link" }).inputValue();
  const pupil = await (await page.context().browser().newContext()).newPage();
  await pupil.goto(link);
  await button(pupil, "C#").click();
  const [{ question }] = keyOf(LESSON, 1, "csharp");
  for (const right of [false, false, false]) await give(pupil, question, right);
  assert.equal(await pupil.getByRole("button", { name: /Show the answer|Worksheet|Lessons|Python/i }).count(), 0);
  await button(pupil, /^Hint/).click();
  await pupil.reload();
  await give(pupil, question, true);
  await button(pupil, "Hand in").click();
  await pupil.getByRole("textbox", { name: "Name" }).fill("=김 <b>Jo</b>");
  assert.deepEqual(await violations(pupil), []);
  const handIn = await saved(pupil, button(pupil, "Save the file"));
  await pupil.context().close();

  await pick(page, { name: handIn.name, text: handIn.bytes.toString() });
  await shows(page.locator(".marks-table tbody tr"), /^=김 <b>Jo<\/b>○×4–––0\/41\/41C#$/);
  assert.match((await saved(page, button(page, "Save as CSV"))).bytes.toString(), /\r\n'=김 <b>Jo<\/b>,A potion/);
});

test("thirty hand-ins are a table, the odd ones are named, and Python is run on a click", async (page) => {
  const sound = await pinned("v1.hand-in.json");
  const files = Array.from({ length: 30 }, (_, index) => asFile(`${index}.json`, sound.replace("Ana", `Pupil ${index}`)));
  files[1] = asFile("1.json", sound.replaceAll("list(kit)", "kit or []"));
  const odd = [asFile("cut.json", sound.slice(0, 99)), asFile("again.json", files[0].buffer.toString())];
  await page.locator(".top-bar input[type=file]").setInputFiles([...files, ...odd, asFile("potion.lesson", LESSON)]);
  await shows(page.locator(".marking .verdict"), /cut\.json.*again\.json.*0\.json/s);
  assert.equal(await page.locator(".marks-table td.mark-unmarked").count(), 30);
  await page.locator(".marking .projecting button").click();
  await shows(page.locator(".marks-table tfoot tr").last(), "0/3030/300/3029/30");
  assert.deepEqual([...(await violations(page)), ...(await tooWide(page))], []);
}, { locale: "ko-KR", viewport: { width: 390, height: 844 } });

test("a SCORM package reports its score to a runtime of someone else's, and keeps each pupil apart", async (page) => {
  await openLesson(page, 10, "course");
  await button(page, "Assign").click();
  const files = unzipSync((await saved(page, button(page, "Save a SCORM 1.2 zip"))).bytes);
  const manifest = strFromU8(files["imsmanifest.xml"]);
  const listed = [...manifest.matchAll(/<file href="(.*?)"/g)].map((match) => match[1]);
  assert.deepEqual([...listed, "imsmanifest.xml"].sort(), Object.keys(files).sort());

  const system = await page.context().newPage();
  const { origin } = new URL(page.url());
  const runtime = await readFile(join(root, "node_modules/scorm-again/dist/scorm12.js"), "utf8");
  await system.route(`${origin}/**`, (route) => {
    const name = new URL(route.request().url()).pathname.replace("/package/", "");
    const body = name === "/" ? `<link rel="icon" href="data:,"><script>${runtime}</script>` : Buffer.from(files[name]);
    return route.fulfill({ body, contentType: { wasm: "application/wasm", js: "text/javascript", css: "text/css", svg: "image/svg+xml" }[name.split(".").at(-1)] ?? "text/html; charset=utf-8" });
  });
  const launch = async (student) => {
    await system.goto(origin);
    await system.evaluate(({ student, manifest }) => {
      window.API = new window.Scorm12API({ logLevel: 5 });
      window.API.cmi.core.student_id = student;
      const href = new DOMParser().parseFromString(manifest, "text/xml").querySelector("resource").getAttribute("href");
      document.body.append(Object.assign(document.createElement("iframe"), { src: `package/${href}`, width: 1400, height: 860 }));
    }, { student, manifest });
    return system.frameLocator("iframe").frameLocator("iframe");
  };
  const reports = (score, status) => system.waitForFunction(([score, status]) => {
    const { core } = window.API.cmi;
    return core.score.raw === score && core.lesson_status === status && window.API.lastErrorCode === "0";
  }, [score, status]);

  const frame = await launch("ana");
  await reports("0", "incomplete");
  const title = await frame.locator(".lesson-name").innerText();
  const pages = keyOf(CASES.map(textOf).find((text) => text.includes(`# ${title}\n`)));
  const lesson = { locator: (...given) => frame.locator(...given), keyboard: system.keyboard };
  for (const [index, { question }] of pages.entries()) {
    await button(frame, `Page ${index + 1}`).click();
    if (index === 0) await give(lesson, question, false);
    await give(lesson, question, true);
    await verdict(lesson, "good").waitFor();
  }
  await reports("75", "completed");
  await system.evaluate(() => document.querySelector("iframe").remove());
  await system.waitForFunction(() => window.API.isTerminated());
  await launch("bo");
  await reports("0", "incomplete");
  await launch("ana");
  await reports("75", "completed");
});
