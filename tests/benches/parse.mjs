// The baseline for `tickscope check`: reads a trace, and calls `JSON.parse` on each line.
//
//   node tests/benches/parse.mjs FILE
//
// It prints how many lines there were, and the CPU seconds that went on `JSON.parse` alone.

import { createReadStream } from "node:fs";

let count = 0;
let microseconds = 0;
let rest = "";
for await (const chunk of createReadStream(process.argv[2], { encoding: "utf8", highWaterMark: 256 << 10 })) {
  const lines = (rest + chunk).split("\n");
  rest = lines.pop();
  const before = process.cpuUsage();
  for (const line of lines) if (JSON.parse(line).ev) count++;
  const { user, system } = process.cpuUsage(before);
  microseconds += user + system;
}
console.log(JSON.stringify({ lines: count, seconds: microseconds / 1e6 }));
