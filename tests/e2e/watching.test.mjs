// A trace that grows while it is on screen. The browser's private file system stands in for the disk.

import assert from "node:assert/strict";
import { button, more, openGallery, pageTests, panel, shows } from "./site.mjs";

const test = pageTests();
const bar = (page) => panel(page, "Watched trace");
const follows = (page) => page.getByRole("checkbox", { name: "Follow the end" });
const position = (page) => page.locator(".position");

/** Ticks `from` up to `to`, in each of which a bat is spawned. */
function ticks(from, to) {
  const lines = [];
  for (let n = from; n < to; n++) lines.push({ ev: "tick", n }, { ev: "spawn", id: n, label: `Bat ${n}`, set: { hp: n } });
  return lines.map((line) => `${JSON.stringify(line)}\n`).join("");
}

function write(page, text, keepExistingData = true) {
  return page.evaluate(async ([text, keepExistingData]) => {
    const handle = await (await navigator.storage.getDirectory()).getFileHandle("live.jsonl", { create: true });
    const position = keepExistingData ? (await handle.getFile()).size : 0;
    const stream = await handle.createWritable({ keepExistingData });
    await stream.write({ type: "write", position, data: text });
    await stream.close();
    window.showOpenFilePicker = async () => [handle];
  }, [text, keepExistingData]);
}

async function watch(page, text) {
  await write(page, text);
  await more(page, /^Watch/);
}

test("the page follows the end, and keeps its place and filter once it is moved", async (page) => {
  await watch(page, "");
  await shows(bar(page), "Waiting for the first event");
  await write(page, ticks(1, 21));
  await shows(position(page), /39 of 39/);
  const filter = panel(page, "Slots").getByRole("searchbox");
  await filter.fill("hp<4");
  await button(page, "Step back").click();
  assert.equal(await follows(page).isChecked(), false);
  await write(page, `${ticks(21, 31)}{"ev":"despawn","id":2}\n{"ev":"despawn","id":2}\n`);
  await shows(position(page), /38 of 61/);
  await shows(panel(page, "Findings"), "Bat 2");
  assert.equal(await filter.inputValue(), "hp<4");
  await follows(page).check();
  await write(page, ticks(31, 32));
  await shows(position(page), /63 of 63/);
});

test("a file that is written anew is read from its start, and stopping reads it to its end", async (page) => {
  await watch(page, ticks(1, 9));
  await shows(bar(page), "16 events");
  await write(page, ticks(100, 110), false);
  await shows(bar(page), "20 events");
  await shows(panel(page, "Slots"), "Bat 100");
  await write(page, '{"ev":"ti');
  await button(page, "Stop watching").click();
  await bar(page).waitFor({ state: "detached" });
  await shows(panel(page, "Findings"), "cut off at line 21");
});

test("opening something else ends the watch", async (page) => {
  await watch(page, ticks(1, 3));
  await shows(bar(page), "4 events");
  await openGallery(page, "arena/goblin.tick");
  await bar(page).waitFor({ state: "detached" });
});

test("a file that is deleted leaves what was read, and says so", async (page) => {
  await watch(page, ticks(1, 3));
  await shows(bar(page), "4 events");
  await page.evaluate(async () => (await navigator.storage.getDirectory()).removeEntry("live.jsonl"));
  await shows(page.locator(".status-area"), "no longer watched");
  await shows(panel(page, "Slots"), "Bat 2");
});
