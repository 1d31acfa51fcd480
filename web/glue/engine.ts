// The engine for other programs, in browsers and in Node.

import init, { picture as pictureInWasm, run as runInWasm } from "#wasm/engine";

import { fetchFile, once } from "./site.ts";

export interface RunOptions {
  /** A row of `test.rc`; the first if absent. */
  row?: string;
  /** Variables that override the row's. */
  set?: Record<string, string | number>;
  /** Raw little-endian values for symbols, which override what `reference.w` fills. */
  load?: Record<string, ArrayBuffer | ArrayBufferView | number[]>;
  /** Symbols whose final values the report is to hold. */
  get?: string[];
  /** The cycle cap. */
  cycles?: number;
  /** Other hardware, such as `{ "input-depth": 32 }`. */
  whatIf?: Partial<Record<Knob, number>>;
}

export type Knob = "hop" | "router-depth" | "input-depth" | "output-depth";

/** In the order in which the engine takes them. */
const KNOBS: Knob[] = ["hop", "router-depth", "input-depth", "output-depth"];

/** That of `fabricscope run --json`. */
export interface Report {
  /** Fields may be added, but never change. */
  format: 1;
  verdict: Verdict;
  /** A deadlock that was found while other PEs still ran. */
  stuck_group: Verdict | null;
  /** The cycle of the last write to any PE's data. */
  last_write: number;
  /** The wavelets that crossed from one router to the next. */
  hops: number;
  /** A digest of the whole machine at the end; empty if the program is rejected. */
  state_hash: string;
  diagnostics: Diagnostic[];
  checks: { passed: boolean; message: string }[];
  /** What `reference.w` measured. */
  intervals: { name: string; samples: { pe: Pe; cycles: number }[] }[];
  /** The lines that `reference.w` printed. */
  printed: string[];
  /** Only on the Tensix chip: each command of the host's that has ended. */
  commands?: {
    handler: string;
    cores: number;
    from: number;
    to: number;
    read_bytes: number;
    written_bytes: number;
    noc_bytes: [number, number];
    busiest_link: [number, number];
    busiest_bank: number;
    gave_up: boolean;
  }[];
  /** NaN, the infinities and integers past 2⁵³ are strings. */
  symbols: Record<string, { type: string; dims: [string, number][]; values: (number | string)[] }>;
}

export type VerdictKind =
  "rejected" | "finished" | "deadlock" | "starved" | "livelock" | "fault" | "cycle-cap";

export interface Verdict {
  kind: VerdictKind;
  cycle: number;
  message: string;
  /** For a deadlock, its cycle in order; otherwise, the way from a thread to its cause. */
  waits: (Pe & SourceLine & { reason: string })[];
  /** For a deadlock, how many other circles wait at the same lines as that one. */
  equal_circles: number;
  /** What to change. */
  fix: string | null;
  /** The other threads that are stuck, up to about 4,096. */
  bystanders: (Pe & SourceLine & { role: "behind" | "in-another-circle" | "elsewhere" })[];
  /** How many PEs are stuck beyond those. */
  unlisted: {
    by_role: [behind: number, inAnotherCircle: number, elsewhere: number];
    by_line: [file: string, line: number, pes: number][];
  };
  /** For a livelock, a wavelet that keeps moving, and how many are ahead of it in its buffer. */
  circling: { pe: Pe; buffer: WaveletBuffer; cycle: number; behind: number } | null;
}

/** A queue by its number, or a router's buffer for one color. */
export type WaveletBuffer =
  | { Input: number }
  | { Output: number }
  | { Lane: { color: number; from: "Left" | "Right" | "Up" | "Down" | "Core" } };

export interface Diagnostic {
  severity: "error" | "warning" | "note";
  code: string;
  message: string;
  /** Null, like `line`, `column` and `span`, if no source is at fault. */
  file: string | null;
  line: number | null;
  column: number | null;
  span: Span | null;
  hint: string | null;
  related: (SourceLine & { span: Span; message: string })[];
  /** Places on the grid where it shows. */
  spots: (Pe & { side: "L" | "R" | "U" | "D" | "C" | null; color: number | null })[];
  /** When it first happened, if the run brought it to light. */
  cycle: number | null;
}

export interface Pe {
  x: number;
  y: number;
}

export interface SourceLine {
  file: string;
  line: number;
}

/** In a file's UTF-8 bytes. */
export type Span = [start: number, end: number];

export interface PictureOptions extends Omit<RunOptions, "get"> {
  /** The run's last if absent, or past its end. */
  cycle?: number;
  /** In pixels; 720 by 480 if absent. */
  width?: number;
  height?: number;
  dark?: boolean;
  /** Kernels that only serve the others, and are drawn grey. */
  scenery?: string[];
}

export interface LessonProgram {
  files: Record<string, string>;
  /** The variables that the variant overrides. */
  set: Record<string, string>;
  scenery: string[];
}

async function read(path: string): Promise<Response> {
  const url = new URL(path, import.meta.url);
  if (url.protocol !== "file:") return fetchFile(url);
  // Node cannot fetch a file.
  const { readFile } = await import("node:fs/promises");
  return new Response(await readFile(url), { headers: { "Content-Type": "application/wasm" } });
}

const load = once(() => init({ module_or_path: read("engine.wasm") }));

function bytes(data: ArrayBuffer | ArrayBufferView | number[]): Uint8Array {
  if (!ArrayBuffer.isView(data)) return new Uint8Array(data);
  return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
}

function mapValues<A, B>(record: Record<string, A>, change: (value: A) => B): Record<string, B> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}

function forWasm({ row, cycles, set = {}, load = {}, whatIf = {} }: RunOptions): object {
  if (cycles !== undefined && cycles !== cycles >>> 0) {
    throw new RangeError("`cycles` must be a whole number from 0 to 1,000,000,000");
  }
  for (const [name, value] of Object.entries(whatIf)) {
    if (!KNOBS.includes(name as Knob)) {
      throw new RangeError(`there is no knob \`${name}\`; there are: ${KNOBS.join(", ")}`);
    }
    if (value !== value >>> 0) throw new RangeError(`\`${name}\` must be a whole number`);
  }
  const what_if = KNOBS.map((knob) => whatIf[knob]);
  return { row, cycles, what_if, set: mapValues(set, String), load: mapValues(load, bytes) };
}

/** Builds, runs and checks a project. `files` maps names to text. */
export async function run(
  files: Record<string, string>,
  options: RunOptions = {},
): Promise<Report> {
  await load();
  const { get = [] } = options;
  if (!Array.isArray(get)) throw new TypeError("`get` must be an array of symbols' names");
  return runInWasm(files, forWasm(options), get) as Report;
}

/** The grid in one cycle, as SVG. It throws if the program is rejected. */
export async function picture(
  files: Record<string, string>,
  options: PictureOptions = {},
): Promise<string> {
  await load();
  const { cycle = 1e9, width = 720, height = 480, dark = false, scenery = [] } = options;
  if (![width, height].every((side) => side >= 100 && side <= 8000)) {
    throw new RangeError("`width` and `height` must be from 100 to 8,000");
  }
  return pictureInWasm(files, forWasm(options), { cycle, width, height, dark, scenery });
}

/** The program of one of the site's lessons, or of a variant of it. */
export async function lesson(id: string, variant = ""): Promise<LessonProgram> {
  const ids = ((await (await read("lessons.json")).json()) as [string][]).map(([known]) => known);
  if (!ids.includes(id))
    throw new Error(`there is no lesson \`${id}\`; there are: ${ids.join(", ")}`);
  const json = (await (await read(`engine-lessons/${id}.json`)).json()) as Record<
    string,
    LessonProgram
  >;
  const programs = new Map(Object.entries(json));
  const program = programs.get(variant);
  if (program) return program;
  const names = [...programs.keys()].filter(Boolean).join(", ");
  throw new Error(`there is no variant \`${variant}\`; there are: ${names}`);
}
