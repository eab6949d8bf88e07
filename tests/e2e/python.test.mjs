// Python in the page, through `tickscopeLoad`: its runs, its limits, and the sandbox that keeps a program in.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { pageTests } from "./site.mjs";

const test = pageTests();

/** Starts a run, as `globalThis.running`. */
function begin(page, source, more = {}) {
  return page.evaluate(async (program) => {
    const { run } = await globalThis.tickscopeLoad("python");
    const progress = [];
    globalThis.running = { progress, ...run(program, (fraction) => progress.push(fraction)) };
    globalThis.running.done.catch(() => {});
  }, { source, options: "", inputs: [], seed: 1, ...more });
}

/** Waits for that run. Gives its steps and what it printed, or else its error. */
async function outcome(page) {
  const { text = "", ...rest } = await page.evaluate(() => {
    const { done, progress } = globalThis.running;
    return done.then(
      (bytes) => ({ text: new TextDecoder().decode(bytes), progress }),
      ({ name, message }) => ({ error: name, message }),
    );
  });
  const events = text.split("\n").slice(0, -1).map((line) => JSON.parse(line));
  const steps = events.filter((event) => event.ev === "step");
  return { ...rest, events, last: steps.at(-1), out: steps.map((step) => step.out ?? "").join("") };
}

async function run(page, source, more) {
  await begin(page, source, more);
  return outcome(page);
}

const limit = (text) => ({ ev: "step", kind: "limit", text });

/** A call that never returns and runs no line, so that the recorder's own limits do not end it. */
const ENDLESS = "import itertools\nany(itertools.repeat(0))\n";

/** Has the program say so on the console, and then run on. */
async function beginEndless(page) {
  const running = page.context().waitForEvent("console", (message) => message.text() === "running");
  await begin(page, `import js\njs.console.log("running")\n${ENDLESS}`);
  await running;
}

test("a run gives its trace, and only the first downloads Python", async (page) => {
  const fetched = () => page.evaluate(() => performance.getEntriesByType("resource").filter(({ name }) => /\/(python|editor)-/.test(name)).length);
  assert.equal(await fetched(), 0);
  const first = await run(page, "print('안녕', 6 * 7)");
  assert.equal(first.events[0].ev, "trace");
  assert.equal(first.out, "안녕 42\n");
  assert.equal(first.last.kind, "end");
  const fractions = first.progress.slice(0, -1);
  assert.ok(fractions[0] < 1);
  assert.deepEqual(fractions, fractions.toSorted((a, b) => a - b));
  assert.deepEqual(first.progress.slice(-2), [1, null]);

  const before = await fetched();
  const second = await run(page, "print(input() * 2)", { inputs: ["ab"] });
  assert.match(second.out, /abab\n$/);
  assert.deepEqual(second.progress, [null]);
  assert.equal(await fetched(), before);

  const refused = await run(page, "", { options: "--no-such-option" });
  assert.equal(refused.error, "Options");
  assert.match(refused.message, /\w/);
});

test("each run has a fresh interpreter, with the same hashes", async (page) => {
  const source = "import js, sys\nprint(hasattr(sys, 'mark'), hasattr(js, 'mark'), hash('a'))\nsys.mark = js.mark = 1\n";
  const { out } = await run(page, source);
  assert.match(out, /^False False -?\d+\n$/);
  assert.equal((await run(page, source)).out, out);
});

test("after a failed download or start, the next run tries again", async (page, errors) => {
  await page.route(/python-\w+\.js$/, (route) => route.abort(), { times: 1 });
  assert.equal(await page.evaluate(() => globalThis.tickscopeLoad("python").catch((error) => error.name)), "NotLoaded");
  for (const answer of [{ status: 503 }, { body: "Sign in to this network" }]) {
    await page.route("**/python-interpreter-*", (route) => route.fulfill(answer), { times: 1 });
    assert.equal((await run(page, "print(1)")).error, "NotLoaded");
  }
  assert.match(errors.splice(0).join(), /503/);
  assert.equal((await run(page, "print(1)")).out, "1\n");
});

test("stop() ends a run before it starts, or keeps what it has sent", async (page) => {
  await begin(page, ENDLESS);
  await page.evaluate(() => globalThis.running.stop());
  assert.deepEqual((await outcome(page)).events, []);

  await beginEndless(page);
  await page.evaluate(() => globalThis.running.stop());
  const { events, last } = await outcome(page);
  assert.equal(events[0].ev, "trace");
  assert.deepEqual(last, limit("stop"));
  assert.equal((await run(page, "print(1)")).out, "1\n");
});

test("a run ends after a minute", async (page) => {
  await page.clock.install();
  await beginEndless(page);
  await page.clock.fastForward(60_000);
  assert.deepEqual((await outcome(page)).last, limit("time"));
  assert.equal((await run(page, "print(1)")).out, "1\n");
});

test("memory is capped, and a crash or a flood ends with a limit", async (page, errors) => {
  const { out, last } = await run(page, "kept = []\nwhile True:\n    kept.append(bytes(50 << 20))\n    print(len(kept))\n");
  assert.match(out, /\b(7|8|9|10)\n$/);
  assert.deepEqual([last.kind, last.text], ["limit", "memory"]);
  const flood = "import js\nmessage = js.Object.new()\nmessage.kind = 'lines'\nmessage.text = 'x' * 100_000_001\njs.postMessage(message)\n";
  assert.deepEqual((await run(page, flood)).last, limit("size"));
  assert.deepEqual((await run(page, "import os\nos.abort()")).last, limit("memory"));
  // They are Pyodide's account of the crash.
  errors.splice(0);
});

/** Runs in a worker that the program starts, where it can wait for each answer. */
async function tryEverything(address) {
  const settled = (target) => new Promise((resolve, reject) => Object.assign(target, { onopen: resolve, onmessage: resolve, onerror: reject }));
  const tries = {
    fetch: () => fetch(address, { mode: "no-cors" }),
    import: () => import(`${address}module.js`),
    importScripts: () => globalThis.importScripts(`${address}script.js`),
    WebSocket: () => settled(new WebSocket(address.replace("http", "ws"))),
    EventSource: () => settled(new EventSource(address)),
    Worker: () => settled(new Worker(`${address}worker.js`)),
    indexedDB: () => indexedDB.open("taken"),
    caches: () => caches.open("taken"),
  };
  new BroadcastChannel("page").postMessage("heard");
  const results = await Promise.allSettled(Object.values(tries).map(async (attempt) => attempt()));
  const allowed = Object.keys(tries).filter((_, index) => results[index].status === "fulfilled");
  console.log(`allowed: [${allowed}]`);
}

const escaping = (address) => `
import js
from pyodide.ffi import to_js
address = ${JSON.stringify(address)}
def request():
    xhr = js.XMLHttpRequest.new()
    xhr.open("GET", address, False)
    xhr.send()
for attempt in [request, lambda: js.indexedDB.open("taken"), lambda: js.eval("1"), lambda: js.localStorage]:
    try:
        attempt()
        print("allowed")
    except Exception:
        print("refused")
js.fetch(address)
script = ${JSON.stringify(`(${tryEverything})(${JSON.stringify(address)})`)}
js.nested = js.Worker.new(js.URL.createObjectURL(js.Blob.new(to_js([script]))))
# The run would end here, and its workers with it, so the message that says so is put off.
post = js.postMessage.bind(js.self)
js.postMessage = lambda message: message.kind == "done" or post(message)
`;

test("a program reaches neither the network nor the page's storage", async (page, errors) => {
  const server = createServer((_, response) => response.end()).listen(0, "127.0.0.1");
  let connections = 0;
  server.on("connection", () => (connections += 1));
  await once(server, "listening");
  const answered = [];
  await page.evaluate(() => (Object.assign(new BroadcastChannel("page"), { onmessage: () => (globalThis.heard = true) }), null));
  await run(page, "");
  page.context().on("response", (response) => response.url().startsWith("http") && answered.push(response.url()));
  try {
    for (const address of [`http://127.0.0.1:${server.address().port}/`, new URL(".", page.url()).href]) {
      const report = page.context().waitForEvent("console", (message) => message.text().startsWith("allowed: "));
      await begin(page, escaping(address));
      assert.equal((await report).text(), "allowed: []");
      await page.evaluate(() => globalThis.running.stop());
      assert.equal((await outcome(page)).out, "refused\n".repeat(4));
    }
  } finally {
    server.close();
  }
  assert.equal(connections, 0);
  assert.deepEqual(answered, []);
  assert.equal(await page.evaluate(() => globalThis.heard), undefined);
  assert.deepEqual(await page.evaluate(() => indexedDB.databases()), []);
  // They are the browser's refusals.
  errors.splice(0);
});
