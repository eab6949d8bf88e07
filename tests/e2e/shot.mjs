// Takes screenshots of the site in dist/.
//
//   node tests/e2e/shot.mjs [--size 1280x720] [--dark] [--first] STEP...
//
// The steps run in order: `open:arena/goblin.tick` (under scenarios/), `file:PATH`, `key:End`,
// `key:Shift+ArrowRight*3`, `click:SELECTOR`, `type:TEXT`, `size:1280x720`, `theme:dark`, `wait:MS`,
// and any `PATH.png`, which saves a picture.

import { parseArgs } from "node:util";
import { openGallery, start } from "./site.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { size: { type: "string", default: "1440x900" }, dark: { type: "boolean" }, first: { type: "boolean" } },
});

function viewport(size) {
  const [width, height] = size.split("x").map(Number);
  return { width, height };
}

const site = await start();
const screen = values.first ? { query: "", ready: ".first-screen" } : {};
const { page, errors } = await site.open({ ...screen, viewport: viewport(values.size), colorScheme: values.dark ? "dark" : "light" });
const steps = {
  open: (name) => openGallery(page, name),
  file: (path) => page.locator(".top-bar input[type=file]").setInputFiles(path),
  click: (selector) => page.locator(selector).first().click({ timeout: 10_000 }),
  type: (text) => page.keyboard.type(text),
  size: (size) => page.setViewportSize(viewport(size)),
  theme: (colorScheme) => page.emulateMedia({ colorScheme }),
  wait: (ms) => page.waitForTimeout(Number(ms)),
  async key(keys) {
    const [key, times = 1] = keys.split("*");
    for (let done = 0; done < times; done++) await page.keyboard.press(key);
  },
};
try {
  for (const step of positionals) {
    const [, verb, argument] = step.match(/^(\w+):(.*)$/s) ?? [];
    if (verb) {
      await steps[verb](argument);
    } else {
      await page.waitForTimeout(200);
      await page.screenshot({ path: step });
    }
  }
} finally {
  errors.forEach((error) => console.error(error));
  await site.stop();
}
