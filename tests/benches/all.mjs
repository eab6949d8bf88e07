// Measures each speed and size target beside its baseline, and prints them as one table.
//
//   node tests/benches/all.mjs [PART...]
//
// The parts that measure the page need the release site in dist/; `./dev bench` builds that first.

import { execFileSync } from "node:child_process";
import { createReadStream, createWriteStream, existsSync, readFileSync, readdirSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip, gzipSync } from "node:zlib";
import { button, more, panel, pick, root, start } from "../e2e/site.mjs";
import { check, levels, parseInNode } from "./commands.mjs";
import { fillPanels, freeze, median, moves, onPage, open, parse, trace, until } from "./probes.mjs";
import { buildForCSharp, skirmish } from "./skirmish.mjs";
import { RELEASE, firstRun, releaseSite } from "./start.mjs";

const MILLION = 1_000_000;
const RUNS = Number(process.env.RUNS ?? 3);
/** How much more a cost may be at a greater size, and still count as flat. */
const FLAT = 1.25;

const LONG_SCENARIO = `system arena
title "A million events"
set target slot
spawn keep "Keep" hp 1000000
repeat 20500
spawn a "Goblin" hp 100
damage a 35 after 2
damage keep 1 after 1
tick
despawn a
end
`;

const ms = (value) => `${value.toFixed(value < 100 ? 1 : 0)} ms`;
const seconds = (value) => `${value.toFixed(1)} s`;
const ns = (value) => `${value.toFixed(2)} ns`;
const mb = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;
const kb = (bytes) => `${(bytes / 1e3).toFixed(0)} KB`;

const rows = [];
/** The page's server and browser, once a part has needed them. */
let site;

/** `most` bounds the ratio to the baseline, and `cap` the figure itself. */
function report(what, unit, figure, baseline, baselineIs, { most = Infinity, cap = Infinity, also = true }) {
  const target = [most < Infinity && `≤ ${most}×`, cap < Infinity && `≤ ${unit(cap)}`].filter(Boolean).join(", ");
  const met = figure <= cap && figure / baseline <= most && also;
  rows.push([what, unit(figure), `${unit(baseline)} ${baselineIs}`, (figure / baseline).toFixed(2), target, met ? "met" : "MISSED"]);
}

/** Takes turns between the probes, so that a slow spell falls on all. Gives each one's medians. */
async function medians(...probes) {
  site ??= await start();
  const results = probes.map(() => []);
  for (let run = 0; run < RUNS; run++) {
    for (const [index, probe] of probes.entries()) results[index].push(await onPage(probe.site ?? site, probe));
  }
  return results.map((runs) => Object.fromEntries(Object.keys(runs[0]).map((key) => [key, median(runs.map((run) => run[key]))])));
}

const opening = (shape, size) => (page) => open(page, trace(shape, size));

const moving = (shape, size, setUp) => async (page) => {
  const opened = await open(page, trace(shape, size));
  await fillPanels(page);
  await setUp?.(page);
  return { ...opened, ...(await moves(page)) };
};

function reportMoves(what, own, baseline, baselineIs, most = FLAT) {
  report(`Step, ${what}`, ms, own.step, baseline.step, baselineIs, { most });
  report(`Seek, ${what}`, ms, own.seek, baseline.seek, baselineIs, { most });
}

function reportRecording(runtime, modes, most) {
  const runs = Array.from({ length: RUNS }, () => [skirmish(runtime, modes, false), skirmish(runtime, modes, true)]);
  const of = (side, key) => median(runs.map((run) => run[side][key]));
  const what = [runtime, ...modes].join(", ");
  const fine = (value) => `${value.toFixed(2)} ms`;
  report(`A recorded tick: ${what}`, fine, of(1, "tick"), of(0, "tick"), "plain", { most });
  if (runtime === "python") report(`Late in the run: ${what}`, fine, of(1, "late"), of(1, "early"), "early in it", { most: 1.1 });
}

function reportSize(what, names, target) {
  const contents = names.map((name) => readFileSync(join(root, "dist", name)));
  const sum = (size) => contents.reduce((total, bytes) => total + size(bytes), 0);
  report(`${what}, gzipped`, kb, sum((bytes) => gzipSync(bytes, { level: 9 }).length), sum((bytes) => bytes.length), "unpacked", target);
}

async function packed(path, level) {
  if (!existsSync(`${path}.gz`)) {
    await pipeline(createReadStream(path), createGzip({ level }), createWriteStream(`${path}.part`));
    renameSync(`${path}.part`, `${path}.gz`);
  }
  return `${path}.gz`;
}

/** Clicks without a locator, whose own search would count as a freeze. */
const press = (page, selector, text) =>
  page.evaluate(([selector, text]) => [...document.querySelectorAll(selector)].find((button) => button.textContent.includes(text)).click(), [selector, text]);

async function runLong(page) {
  await pick(page, { name: "long.tick", text: LONG_SCENARIO });
  await until(page, ".document", "A million events");
}

/** Each has what comes first, if anything, and then the work that is watched. */
const LONG_WORK = {
  loading: [null, opening("game", MILLION)],
  "loading gzip": [null, async (page) => open(page, await packed(trace("game", MILLION)))],
  "loading over an open trace": [opening("game", MILLION), opening("no-ticks", MILLION)],
  saving: [
    async (page) => {
      await open(page, trace("game", MILLION));
      await button(page, "Save").click();
    },
    (page) => Promise.all([page.waitForEvent("download"), press(page, ".popup .item", "trace")]),
  ],
  running: [null, runLong],
  comparing: [
    async (page) => {
      await runLong(page);
      await button(page, "More").click();
    },
    async (page) => {
      await press(page, ".popup button", "Compare");
      await until(page, ".compare", "first differs");
    },
  ],
  "searching for a scenario": [
    async (page) => {
      await more(page, "Search");
      await button(page.locator(".search"), "handle").click();
    },
    async (page) => {
      await press(page, ".search button", "Start");
      await until(page, ".search", "not proof");
    },
  ],
  "finding a life": [
    async (page) => {
      await open(page, trace("one-slot", MILLION));
      await button(page, "Find").click();
    },
    async (page) => {
      await page.keyboard.insertText("nobody");
      await until(page, ".popup", "No life has");
    },
  ],
};

const PARTS = {
  async start() {
    site ??= await start();
    const before = await firstRun(RELEASE, site);
    report("A first ./dev run", seconds, await firstRun("HEAD", site), before, "in the release", { most: 0.5 });
  },

  async open() {
    const path = trace("game", MILLION);
    const parsing = (keep) => async (page) => ({ ms: await parse(page, path, keep) });
    const [own, kept, dropped] = await medians(opening("game", MILLION), parsing(true), parsing(false));
    report("Open 1M events", ms, own.ms, kept.ms, "to parse and keep", { most: 0.7 });
    report("Open 1M events", ms, own.ms, dropped.ms, "to parse and drop", {});
    report("Peak wasm memory", mb, own.bytes, statSync(path).size, "of file", { most: 0.8 });
  },

  async ten() {
    const [ten, one, few] = await medians(moving("game", 10 * MILLION), moving("game", MILLION), moving("game", 1000));
    report("Open 10M events", ms, ten.ms, one.ms, "at 1M", { most: 12 });
    report("Peak wasm memory at 10M", mb, ten.bytes, one.bytes, "at 1M", { most: 12 });
    reportMoves("10M events", ten, few, "at 1,000");
  },

  /** A loop that changes a list of objects, recorded for 100,000 lines and for 1,000. */
  async lines() {
    buildCommandLine();
    const stepping = (lines) => {
      const path = recordLines(lines);
      return async (page) => {
        await open(page, path);
        await page.keyboard.press("End");
        await page.locator(".memory button.slot").first().click();
        return moves(page);
      };
    };
    reportMoves("100,000 lines in Code", ...(await medians(stepping(100_000), stepping(1000))), "at 1,000");
  },

  async step() {
    const everyWrite = async (page) => {
      await panel(page, "Slots").locator("td .cell").first().click();
      await button(page, "Every write").click();
    };
    site ??= await start();
    const release = await start(await releaseSite(site));
    const inRelease = Object.assign(moving("game", MILLION), { site: release });
    const [own, before, few] = await medians(moving("game", MILLION), inRelease, moving("game", 1000)).finally(release.stop);
    reportMoves("1M events", own, before, "in the release", 0.5);
    reportMoves("1M events", own, few, "at 1,000");
    const writes = await medians(moving("findings", MILLION, everyWrite), moving("findings", 1000, everyWrite));
    reportMoves("1M, every write of a field", ...writes, "at 1,000");
  },

  async freeze() {
    await packed(trace("game", MILLION));
    trace("no-ticks", MILLION);
    for (const [what, [before, work]] of Object.entries(LONG_WORK)) {
      const [{ longest, whole, progress }] = await medians(async (page) => {
        await before?.(page);
        return freeze(page, () => work(page));
      });
      const shown = progress || whole < 500;
      report(`Longest freeze, ${what}${shown ? "" : " (no progress shown)"}`, ms, longest, whole, "in all", { cap: 100, also: shown });
    }
  },

  async shapes() {
    for (const shape of ["one-slot", "pending", "findings", "no-ticks"]) {
      const [large, small] = await medians(moving(shape, MILLION), moving(shape, MILLION / 10));
      report(`Open, ${shape} 1M`, ms, large.ms, small.ms, "at 100k", { most: 12 });
      reportMoves(`${shape} 1M`, large, small, "at 100k");
    }
  },

  async check() {
    buildCommandLine();
    const events = 5 * MILLION;
    const path = trace("game", events);
    const runs = [];
    for (let run = 0; run < RUNS; run++) runs.push({ ...(await check(path, events)), ...(await parseInNode(path, events)) });
    const of = (key) => median(runs.map((run) => run[key]));
    report("CPU to check 5M events", seconds, of("seconds"), of("alone"), "in JSON.parse", { most: 0.6 });
    report("CPU to check 5M events", seconds, of("seconds"), of("whole"), "to read, split and parse", { most: 0.6 });
  },

  async stream() {
    buildCommandLine();
    const events = 25 * MILLION;
    const path = trace("game", events);
    const size = statSync(path).size;
    const file = await check(path, events);
    const { alone } = await parseInNode(path, events);
    report("CPU to check 25M events", seconds, file.seconds, alone, "in JSON.parse", { most: 0.6 });
    report("Peak memory, 25M from a file", mb, file.bytes, size, "of trace", { cap: 600e6 });
    const gzip = await check(await packed(path, 1), events);
    report("Peak memory, 25M from gzip", mb, gzip.bytes, size, "of trace", { cap: 600e6, also: gzip.errors === file.errors });
    const pipe = await check("-", 4 * events, levels(path, 4));
    report("Peak memory, 100M from a pipe", mb, pipe.bytes, 4 * size, "of trace", { cap: 1e9, also: pipe.errors === 4 * file.errors });
    report("CPU to check 100M events", seconds, pipe.seconds, 4 * alone, "in JSON.parse, as 4 × 25M", { most: 0.6 });
  },

  record() {
    buildCommandLine();
    for (const modes of [["draw"], ["draw", "pool"], [], ["pool"]]) reportRecording("python", modes, 1.5);
  },

  godot() {
    buildCommandLine();
    for (const modes of [["solid"], ["solid", "pool"], [], ["pool"]]) reportRecording("godot", modes, 2);
  },

  dotnet() {
    buildCommandLine();
    buildForCSharp();
    for (const runtime of ["dotnet", "mono"]) for (const modes of [[], ["pool"]]) reportRecording(runtime, modes, 2);
  },

  /** Each of the bench's rows has a name, and the time in tickscope, slotmap and thunderdome. */
  arena() {
    const printed = [...cargoBench("arena", "pipe").matchAll(/^([a-z, ]+?) +([\d.]+) +([\d.]+) +([\d.]+) /gm)];
    if (printed.length === 0) throw new Error("The arena bench printed no row.");
    for (const [, what, ...times] of printed) {
      const [own, slotmap, thunderdome] = times.map(Number);
      report(`Arena ${what}`, ns, own, Math.min(slotmap, thunderdome), slotmap < thunderdome ? "slotmap" : "thunderdome", { most: 1.5 });
    }
  },

  size() {
    // No visit downloads the licences.
    const names = readdirSync(join(root, "dist")).filter((name) => !name.endsWith(".txt"));
    const parts = { "The rest of the wasm": /^rest-/, "The editor": /^editor-/, "The lessons": /^lessons-\w+\.js$/, Korean: /^korean-/, "The SCORM packer": /^scorm-/, Python: /^python-/ };
    reportSize("A first visit", names.filter((name) => !Object.values(parts).some((part) => part.test(name))), { cap: 900_000 });
    for (const [what, part] of Object.entries(parts)) reportSize(`${what}, on demand`, names.filter((name) => part.test(name)), {});
  },

  /** It has no target, and prints tables of its own. */
  search() {
    cargoBench("search", "inherit");
  },
};

const HEADING = ["What", "Measured", "Baseline", "Ratio", "Target", "Result"];

function buildCommandLine() {
  execFileSync("cargo", ["build", "--locked", "--quiet", "--release", "-p", "tickscope"], { cwd: root, stdio: "inherit" });
}

/** Gives the trace's path. */
function recordLines(lines) {
  const out = join(root, `target/lines-${lines}.jsonl`);
  const command = ["record", "--lines", "--out", out, "--", process.env.PYTHON ?? "python3", "tests/benches/counting.py", String(lines / 4)];
  execFileSync(join(root, "target/release/tickscope"), command, { cwd: root, stdio: "ignore" });
  return out;
}

function cargoBench(name, output) {
  const args = ["bench", "--locked", "--quiet", "-p", "tickscope-tests", "--bench", name];
  return execFileSync("cargo", args, { cwd: root, encoding: "utf8", stdio: ["ignore", output, "inherit"] });
}

function printTable() {
  const widths = HEADING.map((name, column) => Math.max(name.length, ...rows.map((row) => row[column].length)));
  const line = (cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`;
  console.log(["", ...[HEADING, widths.map((width) => "-".repeat(width)), ...rows].map(line)].join("\n"));
}

const asked = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = asked.find((part) => !Object.hasOwn(PARTS, part));
if (unknown) {
  console.error(`There is no bench part '${unknown}'. The parts are: ${Object.keys(PARTS).join(" ")}`);
  process.exit(2);
}
try {
  for (const part of asked) {
    console.error(`Measuring: ${part}`);
    await PARTS[part]();
  }
} finally {
  await site?.stop();
  if (rows.length > 0) printTable();
}
