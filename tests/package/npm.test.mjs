// The tarball, installed in an empty folder and used from Node, TypeScript and a browser.

import assert from "node:assert/strict";
import { copyFileSync, cpSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { pageTests, root, shows } from "../e2e/site.mjs";
import { emptyFolder, packaged, run, version } from "./outside.mjs";

const folder = emptyFolder();
const installed = join(folder, "node_modules/tickscope");
const write = (name, text) => writeFileSync(join(folder, name), text);
write("package.json", '{ "type": "module" }');
run(folder, ["npm", "install", "--offline", "--no-audit", packaged(`tickscope-${version}.tgz`)]);

write("api.js", 'export * from "tickscope"; export { default } from "tickscope";');
const { default: init, Recording, openTrace, runScenario, search } = await import(pathToFileURL(join(folder, "api.js")));
await init();
const GOBLIN = readFileSync(join(root, "scenarios/arena/goblin.tick"), "utf8");
const example = readFileSync(join(installed, "README.md"), "utf8").match(/```js\n(.*?)```/s)[1];
const promised = [...example.matchAll(/\/\/ (.*)/g)].map(([, line]) => `${line}\n`).join("");

test("it has its licences", () => {
  assert.deepEqual(readdirSync(installed).filter((name) => name.startsWith("LICENSE")), ["LICENSE-APACHE", "LICENSE-MIT"]);
});

test("the README's example prints in Node what its comments say", () => {
  write("example.js", example);
  assert.equal(run(folder, ["node", "example.js"]), promised);
});

const IMPORTS = JSON.stringify({ imports: { tickscope: "./node_modules/tickscope/index.js" } });
write("index.html", `<link rel="icon" href="data:,"><script type="importmap">${IMPORTS}</script><pre>output:</pre>
<script type="module">console.log = (line) => document.querySelector("pre").append(line, " "); ${example}</script>`);
pageTests(folder)("and in a browser", (page) => shows(page.locator("pre"), promised), { ready: "pre" });

test("its types check strictly, for Node and for a bundler, with no DOM", () => {
  copyFileSync(join(root, "tests/package/usage.ts"), join(folder, "usage.ts"));
  for (const module of ["nodenext", "preserve"]) {
    const options = ["--strict", "--noEmit", "--target", "es2022", "--lib", "es2022", "--module", module];
    run(folder, [join(root, "node_modules/.bin/tsc"), ...options, "usage.ts"]);
  }
});

test("its own JavaScript type-checks, against the generated glue", () => {
  const copy = emptyFolder();
  cpSync(installed, copy, { recursive: true });
  const glue = join(copy, "tickscope.js");
  writeFileSync(glue, `// @ts-nocheck\n${readFileSync(glue, "utf8")}`);
  const options = ["--checkJs", "--noEmit", "--skipLibCheck", "--target", "es2022", "--module", "nodenext"];
  run(root, ["node_modules/.bin/tsc", ...options, join(copy, "index.js"), join(copy, "node.js")]);
});

test("its types declare exactly the methods that a recording has", () => {
  const declared = readFileSync(join(installed, "index.d.ts"), "utf8").match(/class Recording \{.*?\n\}/s)[0];
  const names = [...declared.matchAll(/^ {2}(?:\w+ )?(\w+)\(/gm)].map(([, name]) => name);
  assert.deepEqual(names.sort(), Object.getOwnPropertyNames(Recording.prototype).sort());
});

test("each call passes all its arguments on", () => {
  const [bug, fixed] = ["slot", "handle"].map((target) => runScenario(GOBLIN, { target }));
  const last = bug.steps - 1;
  const hit = bug.runTo({ on: "finding" }, 0);
  assert.equal(hit, bug.report().findings[0].step);
  assert.equal(bug.runTo({ on: "finding" }, last, true), hit);
  assert.deepEqual(bug.stateAt(0).slots, []);
  assert.ok(bug.flow({ item: 0 }, hit - 5).nodes.length < bug.flow({ item: 0 }).nodes.length);
  const question = { about: "field", life: bug.findLives("Goblin-B")[0].life.number, field: "hp" };
  assert.match(bug.why(question, hit - 1).answer.text, /hp = 100/);
  assert.deepEqual(bug.compare(fixed).differences[0].values, ["65", "100"]);
  assert.equal(openTrace(`${bug.toTrace()}not json\n{"ev":"tick"}\n`, true).findings()[0].kind, "wrong-occupant");
  assert.equal(search("arena", { target: "slot" }, 3).found.kind, "wrong-occupant");
});

test("each kind of mistake is thrown as the docs say, naming the argument", () => {
  const recording = runScenario(GOBLIN);
  const freed = runScenario(GOBLIN);
  freed.free();
  freed.free();
  assert.throws(() => runScenario("system arena\ntick x"), { name: "TickscopeError", line: 2, column: 6 });
  for (const [call, expected] of [
    [() => runScenario(GOBLIN, { targt: "slot" }), /^TickscopeError: .*Did you mean `target`/],
    [() => search("arenna"), /^TickscopeError: .*arena/],
    [() => runScenario(), "TypeError: `text` must be a string, but it is missing."],
    [() => runScenario(GOBLIN, ["slot"]), "TypeError: `switches` must be a plain object, but it is an array."],
    [() => runScenario(GOBLIN, new Map()), "TypeError: `switches` must be a plain object, but it is some other object."],
    [() => runScenario(GOBLIN, { target: null }), "TypeError: `switches.target` must be a string or a number, but it is null."],
    [() => openTrace("", "no"), 'TypeError: `skipBroken` must be true or false, but it is "no".'],
    [() => search("arena", {}, -1), "RangeError: `seed` must be a whole number from 0 to 2^53 - 1, not -1."],
    [() => recording.stateAt("3"), 'TypeError: `step` must be a number, but it is "3".'],
    [() => recording.flow({}), /^TypeError: `subject` must be \{ item \}, \{ value \} or \{ step \}/],
    [() => recording.flow({ item: -1 }), "RangeError: This recording has no item -1."],
    [() => recording.why({ about: "field", life: 0 }), "TypeError: `question.field` must be a string, but it is missing."],
    [() => recording.runTo({ on: "fire" }, 0), /^TypeError: `breakpoint.on` must be one of line, .* but it is "fire"/],
    [() => recording.runTo({ on: "finding" }), "TypeError: `from` must be a number, but it is missing."],
    [() => recording.compare({}), "TypeError: `other` must be a Recording."],
    [() => recording.compare(freed), "TypeError: This Recording was freed."],
    [() => freed.findings(), "TypeError: This Recording was freed."],
    [() => new Recording(), "TypeError: A Recording comes from `runScenario` or `openTrace`."],
  ]) {
    const compare = expected instanceof RegExp ? assert.match : assert.equal;
    assert.throws(call, (error) => (compare(String(error), expected), true));
  }
  assert.equal(recording.findings().length, 1);
  write("early.js", 'import { search } from "tickscope"; try { search("arena"); } catch (error) { console.log(`${error}`); }');
  assert.match(run(folder, ["node", "early.js"]), /^TypeError: .*`await init\(\)` first/);
});

test("a line trace gives its lines, and the variables at each", () => {
  const text = readFileSync(join(root, "docs/line-traces.md"), "utf8").match(/```jsonl\n(.*?)```/s)[1];
  const recording = openTrace(text);
  const lines = recording.lines();
  assert.deepEqual(lines.map(({ file, line }) => `${file}:${line}`), ["bag.py:1", "bag.py:2", "bag.py:3"]);
  assert.deepEqual(lines.map(({ step }) => recording.stateAt(step).variables), [{}, { gold: "3" }, { gold: "3", bag: "[3]" }]);
});
