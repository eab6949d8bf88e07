// Checks that a screen can be used without a mouse, without sight and on a phone.

import assert from "node:assert/strict";
import { createRequire } from "node:module";

// As text to evaluate, since the page's policy refuses an added script.
const AXE = createRequire(import.meta.url)("axe-core").source;

/** Gives one line for each thing that axe-core finds, in both themes. */
export async function violations(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(AXE);
  const found = new Set();
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const result = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
    for (const { id, nodes } of result.violations) {
      nodes.forEach(({ target, any }) => found.add(`${id}: ${target} ${any[0]?.message ?? ""}`));
    }
  }
  return [...found];
}

/** Gives one line for each part that sticks out of the window, or makes it scroll sideways. */
export const tooWide = (page) => page.evaluate(() => {
  const sticksOut = (box) => box.left < 0 || box.right > innerWidth;
  const floating = [...document.querySelectorAll(".popup, dialog[open], .status")];
  const outside = floating.filter((part) => sticksOut(part.getBoundingClientRect()));
  const scrolling = [document.documentElement, ...document.querySelectorAll("main, .page, dialog[open], .dialog-body")];
  const wide = scrolling.filter((part) => part.scrollWidth > part.clientWidth);
  return [...outside, ...wide].map((part) => `${part.tagName}.${part.className} is ${part.scrollWidth} px wide`);
});

/** Presses Tab until `target` has the focus. */
export async function tabTo(page, target) {
  for (let presses = 0; presses < 200; presses++) {
    await page.keyboard.press("Tab");
    if (await target.evaluate((element) => element === document.activeElement)) return;
  }
  assert.fail(`Tab never reaches ${target}`);
}
