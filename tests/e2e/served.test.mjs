// A game that `tickscope record` has recorded, in the page that `tickscope open` serves.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { button, narration, openGallery, panel, root, shows, start } from "./site.mjs";

const tickscope = join(root, "target/debug/tickscope");
const folder = mkdtempSync(join(tmpdir(), "tickscope-"));
const trace = join(folder, "live.jsonl");
const position = (page) => page.locator(".position");
let site, server, address, recorded;

before(async () => {
  copyFileSync(join(root, "tests/record/games/fuses.py"), join(folder, "fuses.py"));
  const options = readFileSync(join(folder, "fuses.py"), "utf8").match(/options: (.*)/)[1].split(" ");
  assert.equal(spawnSync(tickscope, ["record", ...options, "--out", trace, "--", "python3", "fuses.py"], { cwd: folder }).status, 1);
  recorded = readFileSync(trace, "utf8");
  server = spawn(tickscope, ["open", "--no-browser", "--port", "0", trace], { env: { TICKSCOPE_SITE: join(root, "dist") } });
  address = String((await once(server.stdout, "data"))[0]).trim();
  site = await start();
});

after(async () => {
  await site?.stop();
  server?.kill();
  rmSync(folder, { recursive: true });
});

function served(name, text, body) {
  test(name, async () => {
    writeFileSync(trace, text());
    const { page, errors } = await site.open({ address, ready: ".watch-bar" });
    await body(page);
    await page.context().close();
    assert.deepEqual(errors, []);
  });
}

served("a frame shows its line without moving time, and opens in an editor", () => recorded, async (page) => {
  const source = panel(page, "Source");
  await shows(source.locator(".line.current"), "mine.detonate(self)");
  const step = await position(page).textContent();
  await button(source, /Clock.advance/).click();
  await shows(source.locator(".line.focus"), "action()");
  assert.equal(await position(page).textContent(), step);
  assert.match(await source.getByRole("link").getAttribute("href"), /^vscode:\/\/file\/.*\/fuses\.py:49$/);
  await source.getByLabel("Your editor").selectOption("PyCharm");
  assert.match(await source.getByRole("link").getAttribute("href"), /^pycharm:.*line=49$/);
});

served("a reload and Back both keep the step", () => recorded, async (page) => {
  await button(panel(page, "Findings"), /was despawned/).click();
  await shows(narration(page), "is despawned");
  await page.waitForFunction(() => history.state?.includes("live.jsonl"));
  await page.waitForTimeout(400);
  await page.reload();
  await shows(narration(page), "is despawned");
  await openGallery(page, "arena/goblin.tick");
  await page.goBack();
  await shows(panel(page, "Source").locator(".line.current"), "self.pool.give(mine)");
});

served("it waits for the first event, and shows a finding as the file grows", () => "", async (page) => {
  await shows(page.locator("main"), "as soon as the game has written");
  const fault = recorded.lastIndexOf("\n", recorded.indexOf('"ev":"despawn"')) + 1;
  appendFileSync(trace, recorded.slice(0, fault));
  await shows(panel(page, "Findings"), "Nothing checked");
  appendFileSync(trace, recorded.slice(fault));
  await shows(panel(page, "Findings"), "a later occupant");
});

served("a finding narrows the panels, and can be filtered and muted", () => recorded, async (page) => {
  const findings = panel(page, "Findings");
  const rows = panel(page, "Slots").locator("tbody th");
  await shows(panel(page, "Containers"), "1 dead");
  assert.equal(await rows.count(), 2);
  await button(findings, "Only its lives").click();
  assert.deepEqual([await rows.count(), await page.locator(".lane").count()], [1, 1]);
  await findings.getByRole("searchbox").fill("no such words");
  await shows(findings, "1 does not pass the filter");
  await findings.getByRole("searchbox").fill("");
  await button(findings, "Mute").click();
  assert.equal(await findings.locator(".finding").count(), 0);
  await button(findings, "Show 1 muted").click();
  await shows(findings, "a later occupant");
});
