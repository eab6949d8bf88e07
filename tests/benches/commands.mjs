// How the command line is measured.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createReadStream } from "node:fs";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));

/** Runs a command with `input` piped to it. Gives its `status`, CPU `seconds`, peak `bytes` and `output`. */
async function measured(command, input = []) {
  const child = spawn("python3", [here("usage.py"), ...command], { stdio: ["pipe", "pipe", "inherit"] });
  const [printed] = await Promise.all([text(child.stdout), pipeline(input, child.stdin)]);
  const lines = printed.trimEnd().split("\n");
  return { ...JSON.parse(lines.pop()), output: lines.join("\n") };
}

/** Measures `tickscope check`, and sees that it read all `events` and told the story of a fault. */
export async function check(file, events, input) {
  const { status, output, seconds, bytes } = await measured([here("../../target/release/tickscope"), "check", file], input);
  const [, errors, read] = output.replaceAll(",", "").match(/^FAIL: (\d+) errors? .* in (\d+) events/m) ?? [];
  assert.equal(status, 1, output);
  assert.equal(Number(read), events, output);
  assert.match(output, /was stored .* was despawned .* reached /s);
  return { seconds, bytes, errors: Number(errors) };
}

/** The CPU seconds of Node's `JSON.parse` over each line: `alone`, and `whole` with reading and splitting. */
export async function parseInNode(file, events) {
  const { output, seconds } = await measured([process.execPath, here("parse.mjs"), file]);
  const printed = JSON.parse(output);
  assert.equal(printed.lines, events);
  return { alone: printed.seconds, whole: seconds };
}

/**
 * The game in `file`, played as `count` levels, which spares generating and storing so many events.
 * Each level's references have new names, and a scene reload takes the place of its header.
 */
export async function* levels(file, count) {
  for (let level = 0; level < count; level++) {
    let rest = "";
    for await (const chunk of createReadStream(file, { encoding: "latin1", highWaterMark: 1 << 20 })) {
      const end = chunk.lastIndexOf("\n") + 1;
      const lines = (rest + chunk.slice(0, end)).replace(/^\{"ev":"trace".*/, '{"ev":"despawn","all":true}');
      rest = chunk.slice(end);
      yield Buffer.from(lines.replaceAll('"ref":"r', `"ref":"${level}r`), "latin1");
    }
  }
}
