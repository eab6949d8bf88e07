// Times one game of 500 entities, written for each runtime, plain and under `tickscope record`.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const ASSEMBLY = here("../../target/skirmish/Skirmish.exe");

const IN_CSHARP = {
  ticks: 18_000,
  options: "--entity Soldier --dies Barracks.Give --dead Dead --tick Field.Update",
  pool: "--born Barracks.Take",
};

const GAMES = {
  python: {
    command: [process.env.PYTHON ?? "python3", "skirmish.py"],
    ticks: 1800,
    options: "--entity Soldier --dies Barracks.give --dead dead --tick Field.update",
    pool: "--born Barracks.take",
  },
  godot: {
    command: "godot --headless --no-header --fixed-fps 60 --path godot --".split(" "),
    ticks: 1800,
    options: "",
    pool: "--born Field.take --dies Field.give --dead dead",
  },
  dotnet: { command: ["dotnet", ASSEMBLY], ...IN_CSHARP },
  mono: { command: ["mono", ASSEMBLY], ...IN_CSHARP },
};

/** One optimised assembly, which both runtimes can run. */
export function buildForCSharp() {
  mkdirSync(here("../../target/skirmish"), { recursive: true });
  execFileSync("csc", ["-nologo", "-optimize+", "-debug:portable", `-out:${ASSEMBLY}`, here("skirmish/Skirmish.cs")]);
  const runtimeOptions = { framework: { name: "Microsoft.NETCore.App", version: "8.0.0" }, rollForward: "Major" };
  writeFileSync(ASSEMBLY.replace(/exe$/, "runtimeconfig.json"), JSON.stringify({ runtimeOptions }));
}

/** The milliseconds of a tick: over the whole run, and at best in each half but for its start. */
export function skirmish(runtime, modes, isRecorded) {
  const { command, ticks, options, pool } = GAMES[runtime];
  const game = [...command, String(ticks), ...modes];
  const names = `${options} ${modes.includes("pool") ? pool : ""}`.split(" ").filter(Boolean);
  const record = [here("../../target/release/tickscope"), "record", ...names, "--out", here("../../target/skirmish.jsonl"), "--"];
  const [program, ...args] = isRecorded ? [...record, ...game] : game;
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: here("skirmish"), encoding: "utf8" });
  assert.equal(status, 0, stderr);
  const tenths = stdout.split(" ").slice(1).map((seconds) => (seconds * 10_000) / ticks);
  assert.equal(tenths.length, 10, stdout);
  const tick = tenths.reduce((sum, tenth) => sum + tenth) / tenths.length;
  return { tick, early: Math.min(...tenths.slice(1, 5)), late: Math.min(...tenths.slice(6)) };
}
