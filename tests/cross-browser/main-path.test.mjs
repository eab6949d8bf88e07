// The main path in the engines that tests/e2e does not use. Each test leaves a picture in target/cross-browser/.

import assert from "node:assert/strict";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { Key } from "selenium-webdriver";
import { root, serve } from "../e2e/site.mjs";
import { BROWSERS } from "./browsers.mjs";
import { pageOf } from "./page.mjs";

const PICTURES = join(root, "target/cross-browser");

const PATHS = {
  async step(page) {
    await page.press(Key.HOME);
    await page.shows(/step 0 of/);
    await page.press(Key.ARROW_RIGHT);
    await page.shows(/step 1 of/);
    for (let ticks = 0; ticks < 4; ticks++) await page.click("button", "Next tick");
    await page.shows(/Goblin-B.*\b65\b/, "Slots");
  },

  async "ask why"(page) {
    await page.press(Key.END);
    await page.click("button", /\b65\b/, "Slots");
    await page.shows(/hp = 65 because.*for Goblin-A.*despawned/, "Why");
  },

  async fix(page) {
    await page.click("button", /^Fix it/);
    await page.shows(/No faults/, "Findings");
    await page.press(Key.END);
    await page.shows(/Goblin-B.*\b100\b/, "Slots");
  },

  async "open a trace"(page) {
    await page.pick("Open…", join(root, "scenarios/traces/object-pool.jsonl"));
    await page.shows(/meant for Scout.*reached Bomber/, "Findings");
  },

  async "answer a lesson question"(page) {
    await page.follow("Lessons", /Entry points and state owners/);
    await page.follow(/Entry points and state owners/, "Page 3");
    await page.click("button", "Page 3");
    await page.click("radio", /b = world\.spawn/);
    await page.click("button", "Check");
    await page.shows(/Not yet/);
    await page.click("radio", /self\.registry\.remove/);
    await page.click("button", "Check");
    await page.shows(/\bRight\b/);
  },
};

/** Runs in the page, since WebDriver gives no console. A crash in the wasm is an uncaught error. */
function collectErrors() {
  window.errors = [];
  addEventListener("error", (event) => window.errors.push(event.message));
  addEventListener("unhandledrejection", (event) => window.errors.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => window.errors.push(event.violatedDirective));
}

for (const [browser, start] of Object.entries(BROWSERS)) {
  describe(browser, () => {
    let driver;
    before(async () => {
      await mkdir(PICTURES, { recursive: true });
      driver = await start();
      await driver.manage().window().setRect({ width: 1440, height: 1000 });
    });
    after(() => driver?.quit());

    for (const [name, walk] of Object.entries(PATHS)) {
      test(name, async (context) => {
        // A new port is a new origin, with nothing stored.
        const site = await serve();
        context.after(site.stop);
        const page = pageOf(driver);
        await driver.get(`${site.address}?debug`);
        await driver.executeScript(collectErrors);
        try {
          await page.shows(/wrong-occupant/, "Findings");
          await walk(page);
        } catch (failure) {
          const [errors, text] = await driver.executeScript("return [window.errors, document.body.innerText]");
          throw new Error(`${failure.message}\nErrors: ${errors}\nThe page says: ${text.slice(0, 600)}`, { cause: failure });
        } finally {
          await writeFile(join(PICTURES, `${browser} ${name}.png`), await driver.takeScreenshot(), "base64");
        }
        assert.deepEqual(await driver.executeScript("return window.errors"), []);
      });
    }
  });
}
