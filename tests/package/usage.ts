// Type-checked against the installed package, so that the declarations stay usable and strict.

import init, { openTrace, runScenario, search, type FindingKind, type Recording, type Verdict } from "tickscope";

await init();
const run = runScenario("system arena", { target: "slot", capacity: 4 });
export const hp: string | undefined = run.stateAt(0).slots[0]?.fields.hp;
export const kinds: FindingKind[] = run.findings().map((finding) => finding.kind);
export const verdict: Verdict = run.report().verdict;
export const ids: string[] = run.findings().flatMap((finding) => finding.lives.map((life) => life.id));
export const calls: string[] = run.flow({ item: 0 }).nodes.flatMap((node) => (node.kind === "call" ? [node.function] : []));
export const stop: number | undefined = run.runTo({ on: "field", field: "hp" }, 0);
export const found: string | undefined = search("arena").found?.scenario;
export const locals: Record<string, string>[] = run.lines().map(({ step }) => run.stateAt(step).variables);
export const again: Recording = openTrace(run.toTrace());
export const parted: [number, number] | null = run.compare(again).firstState;

// @ts-expect-error A question about a field must name the field.
run.why({ about: "field", life: 0 });
// @ts-expect-error Only a recording can be compared.
run.compare({});
