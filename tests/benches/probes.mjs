// How the page is measured. Each probe takes a page of the built site.

import { existsSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import { createHash } from "node:crypto";
import { join } from "node:path";
import { button, panel, root } from "../e2e/site.mjs";
import { SOURCE_FILES, writeTrace } from "./traces.mjs";

const PATIENCE_MS = 600_000;
const OPEN = ".top-bar input[type=file]";

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The path of a generated trace. It is kept until the generator changes. */
export function trace(shape, size) {
  const version = createHash("sha1").update(readFileSync(new URL("traces.mjs", import.meta.url))).digest("hex");
  const folder = join(root, "target/bench", version.slice(0, 8));
  const path = join(folder, `${shape}-${size}.jsonl`);
  if (!existsSync(path)) {
    mkdirSync(folder, { recursive: true });
    writeTrace(`${path}.part`, shape, size);
    renameSync(`${path}.part`, path);
  }
  return path;
}

/** Runs in the page before it loads. */
function instrument() {
  for (const name of ["instantiate", "instantiateStreaming"]) {
    const own = WebAssembly[name];
    WebAssembly[name] = async (...args) => {
      const made = await own(...args);
      window.wasmMemory = Object.values((made.instance ?? made).exports).find((item) => item instanceof WebAssembly.Memory);
      return made;
    };
  }
  window.painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  // Two frames, since a scroll that the move causes is seen in the second.
  window.moveCursor = async (step) => {
    if (step !== null) {
      const slider = document.querySelector(".scrubber input");
      slider.value = step;
      slider.dispatchEvent(new Event("input", { bubbles: true }));
    }
    await window.painted();
    await window.painted();
  };
  addEventListener("change", () => (window.pickedAt = performance.now()), true);
}

/** Gives `body` a page of its own, so that no run inherits another's memory or compiled code. */
export async function onPage(site, body) {
  const { page, errors } = await site.open({ setUp: (page) => page.addInitScript(instrument) });
  page.setDefaultTimeout(PATIENCE_MS);
  try {
    await page.locator(".finding").waitFor();
    const result = await body(page);
    if (errors.length > 0) throw new Error(errors.join("\n"));
    return result;
  } finally {
    await page.context().close();
  }
}

/** From picking the file until the frame with its findings is painted. Wasm memory never shrinks, so its size is its peak. */
export async function open(page, path) {
  await page.evaluate(() => {
    const [name, status] = [".document", ".status-area"].map((selector) => document.querySelector(selector));
    const before = name.textContent;
    window.opened = new Promise((done, failed) => {
      new MutationObserver(() => status.querySelector(".failed") && failed(new Error(status.textContent))).observe(status, { childList: true });
      new MutationObserver(() => name.textContent !== before && done()).observe(name, { subtree: true, characterData: true, childList: true });
    })
      .then(window.painted)
      .then(() => ({ ms: performance.now() - window.pickedAt, bytes: window.wasmMemory.buffer.byteLength }));
  });
  await page.locator(OPEN).setInputFiles(path);
  return page.evaluate(() => window.opened);
}

/** The baseline for opening: the browser reads the file, splits it, and parses each line. It may `keep` the events or drop each at once. */
export async function parse(page, path, keep) {
  await page.evaluate((keep) => {
    const input = document.body.appendChild(Object.assign(document.createElement("input"), { type: "file", id: "baseline" }));
    window.parsed = new Promise((picked) => (input.onchange = picked)).then(async () => {
      window.events = [];
      for (const line of (await input.files[0].text()).split("\n")) {
        const event = line && JSON.parse(line);
        if (keep) window.events.push(event);
      }
      return performance.now() - window.pickedAt;
    });
  }, keep);
  await page.locator("#baseline").setInputFiles(path);
  return page.evaluate(() => window.parsed);
}

/** Leaves no panel idle: Source gets code, and Value flow follows the cursor. */
export async function fillPanels(page) {
  const code = (name) => Array.from({ length: 120 }, (_, line) => `    if (target.hp > ${line}) Update("${name}");\n`).join("");
  await page.locator(OPEN).setInputFiles(SOURCE_FILES.map((name) => ({ name, mimeType: "text/plain", buffer: Buffer.from(code(name)) })));
  await button(page.locator(".status"), "Close").click();
  await panel(page, "Value flow").locator(".menu > button").click();
  await page.locator(".popup .item").first().click();
}

/**
 * The median CPU time of a step and of a seek, in ms. It is all that the page's thread does until it is idle
 * again: script, style, layout and paint, but no waiting for a frame. What the probe costs with no move is taken off.
 */
export async function moves(page, samples = 41) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const clock = async () => (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime").value * 1000;
  const timed = async (step) => {
    const began = await clock();
    const { exceptionDetails } = await session.send("Runtime.evaluate", { expression: `moveCursor(${step})`, awaitPromise: true });
    if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
    return (await clock()) - began;
  };
  const last = Number(await page.locator(".scrubber input").getAttribute("max"));
  const seeks = [];
  const steps = [];
  const stills = [];
  for (let sample = 1; sample <= samples; sample++) {
    const step = Math.floor(((sample * 0.618034) % 1) * last);
    seeks.push(await timed(step));
    steps.push(await timed(step + 1));
    stills.push(await timed(null));
  }
  return { step: median(steps) - median(stills), seek: median(seeks) - median(stills) };
}

/** The longest that a timer had to wait during `work`, how long that took, and whether it showed progress. */
export async function freeze(page, work) {
  await page.evaluate(() => {
    const watch = (window.watch = { began: performance.now(), longest: 0, progress: false });
    let last = watch.began;
    watch.timer = setInterval(() => {
      watch.longest = Math.max(watch.longest, performance.now() - last);
      watch.progress ||= document.querySelector("progress:not([hidden])") !== null;
      last = performance.now();
    }, 4);
  });
  await work();
  return page.evaluate(async () => {
    await window.painted();
    await window.painted();
    clearInterval(window.watch.timer);
    return { ...window.watch, whole: performance.now() - window.watch.began };
  });
}

/** Waits until an element has the text. Unlike a locator, it takes next to none of the page's time. */
export function until(page, selector, text) {
  return page.evaluate(async ([selector, text, deadline]) => {
    while (!document.querySelector(selector)?.textContent.includes(text)) {
      if (Date.now() > deadline) throw new Error(`${selector} never had "${text}"`);
      await new Promise((done) => setTimeout(done, 50));
    }
  }, [selector, text, Date.now() + PATIENCE_MS]);
}
