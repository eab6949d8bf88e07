// The first `./dev run` of a commit, with no tools installed and nothing built.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { root } from "../e2e/site.mjs";

/** The baseline for stepping and starting. */
export const RELEASE = "1e78493";
const RELEASE_SITE = join(root, "target/bench", RELEASE);
const PORT = 8097;

/** The seconds until `site`'s browser has a working page. What package managers have downloaded is kept. */
export async function firstRun(commit, site) {
  const folder = mkdtempSync(join(tmpdir(), "tickscope-"));
  execFileSync("tar", ["-xm", "-C", folder], { input: execFileSync("git", ["archive", commit], { cwd: root, maxBuffer: 1e9 }) });
  const began = performance.now();
  const dev = spawn("./dev", ["run", "--port", String(PORT)], { cwd: folder, env: bare(folder), detached: true, stdio: ["ignore", 2, 2] });
  try {
    const address = `http://127.0.0.1:${PORT}/`;
    while (!(await fetch(address).catch(() => null))?.ok) {
      if (dev.exitCode !== null) throw new Error(`./dev run of ${commit} ended.`);
      await sleep(500);
    }
    const { page } = await site.open({ address, ready: ".slots table" });
    const seconds = (performance.now() - began) / 1000;
    await page.context().close();
    if (commit === RELEASE) cpSync(join(folder, "dist"), RELEASE_SITE, { recursive: true });
    return seconds;
  } finally {
    if (dev.exitCode === null) await Promise.all([once(dev, "exit"), process.kill(-dev.pid)]);
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** The folder of the release's site, which the first call builds. */
export async function releaseSite(site) {
  if (!existsSync(RELEASE_SITE)) await firstRun(RELEASE, site);
  return RELEASE_SITE;
}

/** The environment, less what `./dev` has added to it. */
function bare(folder) {
  const path = process.env.PATH.split(":").filter((own) => !own.includes("/tickscope/"));
  const kept = Object.entries(process.env).filter(([name]) => !name.startsWith("TRUNK_"));
  return { ...Object.fromEntries(kept), PATH: path.join(":"), XDG_CACHE_HOME: join(folder, "target/cache") };
}
