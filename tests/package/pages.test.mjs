// The site's archive under a sub-path, and tickscope.html from file:// with no network.

import assert from "node:assert/strict";
import { copyFileSync, readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { CASES, keyOf, openLesson, textOf, work } from "../e2e/learner.mjs";
import { button, editor, more, narration, pageTests, panel, pick, shows } from "../e2e/site.mjs";
import { emptyFolder, packaged, run, version } from "./outside.mjs";

const folder = emptyFolder();
const archive = packaged(`tickscope-site-${version}.tar.gz`);
run(folder, ["tar", "-xzf", archive]);
const test = pageTests(join(folder, "site"));

function copyOfTheFile() {
  const path = join(emptyFolder(), "tickscope.html");
  copyFileSync(packaged("tickscope.html"), path);
  return pathToFileURL(path).href;
}

const FROM_FILE = { address: `${copyOfTheFile()}?debug`, offline: true };

for (const [name, options] of [["the site", {}], ["the file", FROM_FILE]]) {
  test(`${name} steps the Goblin scenario, and saves it with the bug fixed`, async (page) => {
    for (let ticks = 0; ticks < 4; ticks++) await button(page, "Next tick").click();
    await shows(panel(page, "Slots"), "Goblin-B65");
    assert.equal(await page.locator("body").evaluate((body) => getComputedStyle(body).margin), "0px");
    await button(panel(page, "Scenario"), "handle").click();
    await shows(panel(page, "Slots"), "Goblin-B100");
    await button(page, "Save").click();
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, /\.tick/).click()]);
    assert.match(readFileSync(await download.path(), "utf8"), /set target handle/);
    await page.reload();
    assert.match(await editor(page).inputValue(), /set target handle/);
  }, options);

  test(`${name} opens the gallery, a trace and a lesson`, async (page) => {
    await page.locator(".document").click();
    await page.locator(".card", { hasText: "A handle is fooled" }).click();
    await shows(page.locator(".document"), "A handle is fooled");
    await pick(page, "scenarios/traces/object-pool.jsonl");
    await shows(narration(page), /meant for .* but reached/);
    // The file cannot run Python, and so offers the edits to choose among.
    await openLesson(page, 1, "cases");
    await button(page, "Page 4").click();
    await page.locator(options === FROM_FILE ? ".diff" : ".cm-content").first().waitFor();
    assert.match(await work(page, keyOf(textOf(CASES[0])).at(-1).question), /hidden test|ends with/);
  }, options);

  test(`${name} has the editor for Python`, async (page) => {
    await page.evaluate(async () => {
      const { mount } = await globalThis.tickscopeLoad("editor");
      const host = document.documentElement.appendChild(document.createElement("div"));
      mount(host, { text: "", label: "A program", onChange: (text) => (globalThis.typed = text), onRun() {} }).focus();
    });
    await page.keyboard.type("if a:\nb");
    assert.equal(await page.evaluate(() => globalThis.typed), "if a:\n    b");
  }, options);

  test(`${name} has a policy that refuses added code and other origins`, async (page, errors) => {
    const policy = await page.locator("meta[http-equiv=Content-Security-Policy]").getAttribute("content");
    const loose = policy.split("; ").filter((rule) => /'unsafe-|\*|https?:|blob:/.test(rule));
    assert.deepEqual(loose, ["style-src-attr 'unsafe-inline'"]);
    assert.match(policy, /^default-src 'none'/);
    // The route answers for the other origin, so nothing is sent even if the policy fails.
    await page.route("https://other.invalid/", (route) => route.fulfill({ body: "" }));
    const refused = await page.evaluate(async () => {
      const refused = new Set();
      document.addEventListener("securitypolicyviolation", (event) => refused.add(event.effectiveDirective));
      const script = document.createElement("script");
      const policy = window.trustedTypes.createPolicy("test", { createScript: (text) => text });
      script.text = policy.createScript("document.title = 'ran'");
      document.head.append(script, Object.assign(document.createElement("style"), { textContent: "p {}" }));
      await fetch("https://other.invalid/").catch(() => {});
      await new Promise((done) => setTimeout(done, 300));
      return [...refused].sort();
    });
    assert.deepEqual(refused, ["connect-src", "script-src-elem", "style-src-elem"]);
    // Every other test relies on such a breach being among its errors.
    assert.match(errors.splice(0).join(), /Content Security Policy/);
  }, options);
}

test("the file asks for nothing but itself, and is under twice the compressed site less Python", async (page) => {
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  await page.reload();
  await narration(page).waitFor();
  assert.deepEqual(asked, [FROM_FILE.address]);
  const names = readdirSync(join(folder, "site")).filter((name) => !name.startsWith("python-"));
  const compressed = gzipSync(Buffer.concat(names.map((name) => readFileSync(join(folder, "site", name)))));
  assert.ok(statSync(packaged("tickscope.html")).size < 2 * compressed.length);
}, FROM_FILE);

test("the file says that it has no Python", async (page) => {
  const name = await page.evaluate(async () => {
    const { run } = await globalThis.tickscopeLoad("python");
    return run({ source: "", options: "", inputs: [], seed: 0 }, () => {}).done.catch((error) => error.name);
  });
  assert.equal(name, "Unavailable");
}, FROM_FILE);

test("the site has the licences of what it bundles", async (page) => {
  const read = (name) => page.evaluate(async (name) => (await fetch(name)).text(), name);
  assert.match(await read("editor-licenses.txt"), /@codemirror\/view[^]*MIT License/);
  assert.match(await read("python-licenses.txt"), /PYTHON SOFTWARE FOUNDATION LICENSE[^]*Mozilla Public License/);
});

test("the file shares a place with another copy, and offers no frame", async (page) => {
  await button(page, /^Fix it/).click();
  await shows(panel(page, "Findings"), "No faults");
  await page.keyboard.press("End");
  await button(page, "Share").click();
  await shows(page.locator(".share"), "works only there");
  assert.equal(await page.getByRole("textbox", { name: "Embed" }).count(), 0);
  const ending = await page.getByRole("textbox", { name: "For another copy" }).inputValue();
  await page.evaluate(() => localStorage.clear());
  await page.goto(copyOfTheFile() + ending);
  await shows(panel(page, "Slots"), "Goblin-B100");
  await more(page, "Suite");
  await page.locator(".suite").waitFor();
  await page.goBack();
  await shows(panel(page, "Slots"), "Goblin-B100");
}, FROM_FILE);

test("the site, opened as a file, says what to do instead", async (page, errors) => {
  await shows(page.getByRole("alert"), "a web server or the single file tickscope.html");
  // They are the browser's refusals to load it.
  errors.splice(0);
}, { address: pathToFileURL(join(folder, "site/index.html")).href, ready: "#not-started" });
