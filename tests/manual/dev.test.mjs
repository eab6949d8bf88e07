// `./dev run`, which is the README's first command.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { root, start } from "../e2e/site.mjs";

const ADDRESS = "http://127.0.0.1:8096/";

test("./dev run serves a working page, and reloads it on a change", { timeout: 1_200_000 }, async (context) => {
  const dev = spawn("./dev", ["run", "--port", new URL(ADDRESS).port], { cwd: root, detached: true });
  let printed = "";
  for (const stream of [dev.stdout, dev.stderr]) stream.on("data", (text) => (printed += text));
  const changed = join(root, "web/style/changed.txt");
  const site = await start();
  context.after(async () => {
    if (dev.exitCode === null) await Promise.all([once(dev, "exit"), process.kill(-dev.pid)]);
    rmSync(changed, { force: true });
    await site.stop();
  });
  while (!(await fetch(ADDRESS).catch(() => null))?.ok) {
    assert.equal(dev.exitCode, null, printed);
    await sleep(500);
  }
  const { page, errors } = await site.open({ address: ADDRESS, ready: ".first-screen" });
  const reloaded = page.waitForEvent("load", { timeout: 600_000 });
  writeFileSync(changed, "");
  await reloaded;
  await page.locator(".first-screen").waitFor();
  assert.deepEqual(errors, []);
});
