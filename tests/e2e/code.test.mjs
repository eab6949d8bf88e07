// The Code view, with the gallery's recordings and with real Python.

import assert from "node:assert/strict";
import { isInView, layoutFaultsAt } from "./layout.mjs";
import { button, narration, openGallery, pageTests, panel, pick, shows } from "./site.mjs";

const test = pageTests();
const LAPTOP = { viewport: { width: 1366, height: 768 } };
const SLOW = { timeout: 180_000 };

const current = (page) => panel(page, "Source").locator("[aria-current=step]");
const typed = (page) => page.getByRole("textbox", { name: "Python code" });

async function edit(page, text) {
  await pick(page, { name: "mine.py", text });
  await shows(typed(page), text.split("\n")[0]);
}

async function run(page, text) {
  await edit(page, text);
  await button(page, "Run").click();
  await button(page, "Next line").waitFor(SLOW);
}

async function runTo(page, name, text) {
  await page.getByRole("searchbox", { name: "Find uses" }).fill(name);
  await page.locator(".uses .link").last().click();
  await page.locator(".line", { hasText: text }).locator(".number").click();
  await page.getByRole("searchbox", { name: "Find uses" }).fill("");
  await button(page, "To breakpoint").click();
  await shows(current(page), text);
}

for (const [language, resolve, field] of [["python", "resolve", "target"], ["csharp", "Resolve", "Target"]]) {
  test(`the fixed Goblin in ${language} shows the whole way of its hit's target`, async (page) => {
    await openGallery(page, `programs/${language}-goblin-fixed.jsonl`);
    await runTo(page, resolve, `${resolve}(hit.${field})`);
    await button(panel(page, "Variables"), new RegExp(`^${field} `)).click();
    const hops = panel(page, "Value flow").locator(".hop");
    await shows(panel(page, "Why"), "was last written at");
    assert.match((await hops.allTextContents()).join("\n"), /EntityId.*capture\(id\).*stored in.*pending.*Goblin-A ends.*resolve\(handle\)/is);
    for (const hop of await hops.all()) assert.ok(await isInView(hop), await hop.textContent());
    assert.deepEqual(await layoutFaultsAt(page), []);
  }, LAPTOP);
}

test("a link to a line trace opens at the same line, with the same value followed", async (page) => {
  await openGallery(page, "programs/csharp-goblin.jsonl");
  for (const key of ["F10", "F10", "F11"]) await page.keyboard.press(key);
  await button(panel(page, "Variables"), /^amount /).click();
  const line = await current(page).textContent();
  await button(page, "Share").click();
  const other = await page.context().newPage();
  await other.goto(await page.getByRole("textbox", { name: "Link" }).inputValue());
  await shows(current(other), line);
  await shows(panel(other, "Value flow"), "following amount");
});

test("a built-in system has the large Source", async (page) => {
  await button(page, "Code").click();
  await shows(current(page), "ScheduledDamage");
  await shows(panel(page, "Variables"), /amount\s*35/);
  assert.deepEqual(await layoutFaultsAt(page), []);
});

test("a C# file gets the command", async (page) => {
  await pick(page, { name: "My Game.cs", text: "Console.WriteLine(1);" });
  await shows(page.locator(".status"), "tickscope record --lines --open 'My Game.cs'");
});

test("Python asks for input, and ends at the line of its error", async (page) => {
  await run(page, 'age = int(input("Age? "))\nprint("<b>", age + 1)\nprint(1 / (age - 7))\n');
  await shows(panel(page, "Output"), "Age?");
  await page.getByRole("textbox", { name: "Your input" }).fill("7");
  await page.keyboard.press("Enter");
  await button(page, /Ends with ZeroDivisionError on line 3/).click(SLOW);
  await shows(panel(page, "Output"), "<b> 8");
  await shows(current(page), "1 / (age - 7)");
  await button(page, "Edit").click();
  await typed(page).fill("x = 1\nif x\n");
  await page.keyboard.press("Control+Enter");
  await shows(narration(page), "mistake on line 2");
  await shows(panel(page, "Source"), "SyntaxError");
});

test("an endless loop stops at the limit, and can be stepped", async (page) => {
  await run(page, "n = 0\nwhile True:\n    n += 1\n");
  await button(page, "Stopped at a limit").click();
  await shows(narration(page), /limit of (200,000 lines|60 seconds)/);
  await page.keyboard.press("ArrowLeft");
  await shows(panel(page, "Variables"), /n\s*[\d→ ]{5,}/);
});

test("code from a link waits for a click, and leaves the draft as it was", async (page) => {
  await run(page, 'print("theirs")\nx = 2\n');
  await page.keyboard.press("ArrowRight");
  await button(page, "Share").click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.evaluate(() => localStorage.clear());
  await edit(page, "mine = 1\n");
  await typed(page).fill("mine = 2");
  await page.reload();
  await shows(typed(page), "mine = 2");
  const other = await page.context().newPage();
  const requested = [];
  other.on("request", (request) => requested.push(request.url()));
  await other.goto(link);
  await shows(narration(other), "runs only if you press Run");
  await shows(typed(other), "theirs");
  assert.deepEqual(requested.filter((url) => /python|pyodide/.test(url)), []);
  await button(other, "Run").click();
  await current(other).filter({ hasText: "x = 2" }).waitFor(SLOW);
  assert.match(await other.evaluate(() => localStorage["tickscope.programs"]), /"text":"mine = 2"/);
});

test("with entity options, the learner's program has findings", async (page) => {
  const program = ["class Orc:", "    dead = False", "def turn(n):", "    if n == 0: foes.pop().dead = True", "    else: print(aim.hp)"];
  await edit(page, [...program, "foes = [Orc()]", "aim = foes[0]", "aim.hp = 3", "turn(0)", "turn(1)", ""].join("\n"));
  await button(page, "Entity options").click();
  const options = page.getByRole("textbox", { name: "Entity options" });
  await options.fill("--entity Ork --dead dead");
  await button(page, "Run").click();
  await page.locator(".status", { hasText: "Ork" }).waitFor(SLOW);
  await options.fill("--entity Orc --dead dead --tick turn");
  await button(page, "Run").click();
  await button(page, "Next line").waitFor(SLOW);
  await button(page, "Debug").click();
  await shows(panel(page, "Findings"), "use-after-despawn");
  await page.keyboard.press("End");
  await shows(panel(page, "Slots"), "Orc");
});
