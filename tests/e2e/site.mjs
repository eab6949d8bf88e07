// Serves the built site and opens it in Chromium. Any console error, which is how Chromium reports a breach of the
// page's content security policy, or any request to another origin, fails the test that caused it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));

// The site is served under a sub-path, as it must work from any.
const PREFIX = "/some/path/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".json": "application/json",
  ".zip": "application/zip",
};
export const BROWSER_FLAGS = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"];

/** @returns {string} */
export function browserPath() {
  return process.env.CHROME ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
}

async function respond(folder, request, response) {
  const path = normalize(new URL(request.url, "http://localhost").pathname);
  try {
    assert.ok(path.startsWith(PREFIX));
    const file = join(folder, path.slice(PREFIX.length) || "index.html");
    const body = await readFile(file);
    response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "text/plain" }).end(body);
  } catch {
    response.writeHead(404).end();
  }
}

/** Serves the site on loopback, and gives its address. */
export async function serve(folder = join(root, "dist")) {
  const server = createServer((request, response) => respond(folder, request, response));
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  return { address: `http://127.0.0.1:${server.address().port}${PREFIX}`, stop: () => server.close() };
}

export async function start(folder) {
  const server = await serve(folder);
  const browser = await chromium.launch({ executablePath: browserPath(), args: BROWSER_FLAGS });
  return {
    address: server.address,
    /** Opens the full debugger, or the page with another `query`, or `address`, and waits for `ready`. `setUp` runs before it loads. */
    async open({ setUp, query = "?debug", address = server.address + query, ready = ".narration", ...options } = {}) {
      const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options });
      const page = await context.newPage();
      const errors = [];
      // Python's worker comes from a blob of the sandbox, whose origin has no name.
      const isOwn = (url) => url.startsWith("blob:null/") || new URL(url).origin === new URL(address).origin;
      context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      context.on("weberror", (thrown) => errors.push(String(thrown.error())));
      context.on("request", (request) => isOwn(request.url()) || errors.push(`requested ${request.url()}`));
      await setUp?.(page);
      await page.goto(address);
      await page.locator(ready).waitFor();
      return { page, errors };
    },
    async stop() {
      await browser.close();
      server.stop();
    },
  };
}

/** Gives a `test` whose body gets a fresh page, and its errors so far. Call it once in each test file. */
export function pageTests(folder) {
  let site;
  before(async () => (site = await start(folder)));
  after(() => site?.stop());
  return (name, body, options) =>
    test(name, async () => {
      const { page, errors } = await site.open(options);
      try {
        await body(page, errors);
      } finally {
        await page.context().close();
        assert.deepEqual(errors, []);
      }
    });
}

export const panel = (page, name) => page.getByRole("region", { name, exact: true });
export const button = (scope, name) => scope.getByRole("button", { name, exact: typeof name === "string" });
export const editor = (page) => page.getByRole("textbox", { name: "Scenario text" });
export const narration = (page) => page.locator(".narration");

/** Chooses from the top bar's last menu, which has the rare views and settings. */
export async function more(page, name) {
  await page.locator(".top-bar > .menu > button").last().click();
  await button(page.locator(".popup"), name).click();
}

/** Waits until the element's text has `expected`, a string or a pattern, in it. */
export async function shows(locator, expected) {
  try {
    await locator.filter({ hasText: expected }).first().waitFor({ timeout: 30_000 });
  } catch {
    assert.fail(`expected ${expected} in: ${await locator.allTextContents()}`);
  }
}

/** Gives the Open control a file of the repository, or `{ name, text }`. */
export async function pick(page, file) {
  const given = typeof file === "string" ? join(root, file) : { name: file.name, mimeType: "text/plain", buffer: Buffer.from(file.text) };
  await page.locator(".top-bar input[type=file]").setInputFiles(given);
}

/** Opens a gallery file, such as `arena/goblin.tick`, and waits until it is on screen. */
export async function openGallery(page, name) {
  const text = await readFile(join(root, "scenarios", name), "utf8");
  await pick(page, `scenarios/${name}`);
  await shows(page.locator(".document"), text.match(/title"?[ :]"(.*?)"/)[1]);
}
