/**
 * Loads the wasm. Await it once, before any other call.
 * `module_or_path` is the wasm's URL, response, bytes or compiled module; by default, the file in this package.
 */
export default function init(options?: { module_or_path?: string | object }): Promise<void>;

/** Runs a scenario, with `switches` overriding its own. A mistake in it is thrown as a `TickscopeError`. */
export function runScenario(text: string, switches?: Switches): Recording;

/** Reads a trace file. A broken line is thrown as a `TickscopeError`, unless `skipBroken` is set. */
export function openTrace(trace: Uint8Array | ArrayBuffer | string, skipBroken?: boolean): Recording;

/** Looks for a smallest scenario that gives an error finding. Finding nothing takes some seconds. */
export function search(system: string, switches?: Switches, seed?: number): SearchResult;

/** A finished run or an opened trace. A `step` that is left out means the last. */
export class Recording {
  private constructor();
  /** How many events there are. Steps run from 0 to one less than this. */
  get steps(): number;
  /** The state once the event at `step` has happened. */
  stateAt(step?: number): State;
  /** Each line that ran, in order. At its `step`, the variables are those that it is about to see. */
  lines(): { step: number; file: string; line: number }[];
  /** The call graph of one value, as far as `step`. */
  flow(subject: Subject, step?: number): Flow;
  /** Every finding of the whole run, in order. */
  findings(): Finding[];
  /** What `tickscope run --json` prints. */
  report(): Report;
  /** Answers a question from what has happened by `step`. */
  why(question: Question, step?: number): Explanation;
  /** The nearest step after `from`, or with `backward` before it, at which the breakpoint is hit. */
  runTo(breakpoint: Breakpoint, from: number, backward?: boolean): number | undefined;
  /** The lives, ended ones too, that have this id or this text in their label. */
  findLives(labelOrId: string | number): LifeStay[];
  /** Where this run and another run of the same scenario part. */
  compare(other: Recording): Comparison;
  /** The recording as the text of a trace file, with a notice of whatever its original lost. */
  toTrace(): string;
  /** Gives its memory back without waiting for the garbage collector. It cannot be used afterwards. */
  free(): void;
}

export type Switches = Record<string, string | number>;

/** Thrown for unusable input. `line` and `column` count from 1, and are 0 when the cause is not in the text. */
export interface TickscopeError extends Error {
  name: "TickscopeError";
  line: number;
  column: number;
}

/** Lives are numbered from 0 in the order the recording meets them. Generations are text, as ids are. */
export interface Life {
  number: number;
  label: string;
  /** Its slot. */
  id: string;
  generation: string | null;
  /** Empty for the default space. */
  space: string;
}
export interface LifeStay { life: Life; slot: string; began: number | null; ended: number | null }

export interface Slot {
  space: string;
  slot: string;
  generation: string | null;
  occupant: Life | null;
  fields: Record<string, string>;
}

/** A stored reference or queue entry. Items are numbered from 0 in the order they were stored. */
export interface Item {
  number: number;
  label: string;
  container: string;
  target: Life | null;
  due: number | null;
  fate: "pending" | "doomed" | "applied" | "dropped" | "released" | "faulty";
}

export interface State {
  step: number;
  tick: number;
  /** The line of the scenario or trace. */
  line: number;
  /** The source place. */
  at: string | null;
  narration: string;
  /** Innermost first. */
  stack: string[];
  /** The slots that have been used. */
  slots: Slot[];
  /** What is stored now. */
  items: Item[];
  lists: Record<string, string[]>;
  /** The innermost frame's, as text. With no line trace, they are the arguments of the innermost call. */
  variables: Record<string, string>;
}

/** An item, a value from a flow's edge, or the calls around one step. */
export type Subject = { item: number } | { value: number } | { step: number };

export interface Clause { step: number; text: string; line: number; at: string | null; inferred?: true }

export type FlowNode = {
  step: number;
  tick: number;
  depth: number;
  incoming: { type: string | null; text: string; value: number | null } | null;
} & (
  | { kind: "call"; function: string; facts: { step: number; text: string }[] }
  | { kind: "store"; field: string; place: string }
  | { kind: "wait"; meanwhile: Clause[] }
  | { kind: "fork"; test: string; values: string; taken: string; notTaken: string[] }
  | { kind: "outcome"; text: string }
);

/** With `partial`, a long flow has only its start and the part near the step. */
export interface Flow { nodes: FlowNode[]; partial: boolean }

export type FindingKind =
  | "wrong-space" | "wrong-occupant" | "use-after-despawn" | "double-despawn" | "id-collision"
  | "used-twice" | "lost-entry" | "not-drained" | "failed-check" | "inherited-state"
  | "failed-use" | "fired-early" | "held-twice" | "missed-turn" | "dead-entry"
  | "stale-reference" | "stored-dead" | "requested-twice" | "lost-field" | "use-before-spawn";

export interface Finding {
  /** From 1, as `tickscope cut --finding` takes it. `why` takes the index in `findings()`, which is one less. */
  number: number;
  kind: FindingKind;
  severity: "error" | "warning";
  line: number;
  message: string;
  step: number;
  tick: number;
  at: string | null;
  story: Clause[];
  /** Each life that the message or the story names. */
  lives: Life[];
  /** There only if a `rewind` undid its tick. */
  undone?: true;
  /** There only if its event names a call stack. Innermost first. */
  stack?: { function: string; at: string | null }[];
}

/** `nothing-checked` is for a recording with no finding, no `use` and no `check`. */
export type Verdict = "failed" | "warnings" | "no-faults" | "nothing-checked";

export interface Report {
  /** Whether the verdict is other than `failed`. */
  ok: boolean;
  verdict: Verdict;
  events: number;
  errors: number;
  warnings: number;
  expectations: { line: number; ok: boolean; text: string; actual: string }[];
  refusals: { line: number; reason: string; expected: boolean }[];
  notices: string[];
  findings: Finding[];
  coverage: string[];
  /** There only if any touch of the dead was excused. `step` is that of the first. */
  excused?: { at: string | null; excuse: "pool" | "tested" | "checked" | "same-tick"; count: number; step: number }[];
  log: string[];
}

export type Question =
  | { about: "field" | "history"; life: number; field: string }
  | { about: "life" | "holders"; life: number }
  | { about: "item"; item: number }
  | { about: "step"; step: number }
  | { about: "finding"; finding: number };

export interface Explanation { answer: Clause; because: Clause[]; omitted: number }

/** `slot` stops on any event in the slot that `life` is in. */
export type Breakpoint =
  | { on: "line"; file: string; line: number }
  | { on: "function"; name: string }
  | { on: "field"; field: string; life?: number }
  | { on: "life" | "slot"; life: number }
  | { on: "finding" };

/** Each pair has this run's step or value, then the other's. `differences` are those at `firstState`. */
export interface Comparison {
  firstPath: [number, number] | null;
  firstState: [number, number] | null;
  differences: { what: string; field: string | null; values: [string | null, string | null] }[];
}

export interface SearchResult {
  found: { scenario: string; kind: FindingKind; commands: number; original: number } | null;
  coverage: {
    exhaustedLength: number;
    sequences: number;
    randomScenarios: number;
    randomCommands: number;
    longest: number;
    events: number;
  };
}
