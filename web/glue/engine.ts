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
}

/** The parts of the report that every caller needs. It is that of `fabricscope run --json`. */
export interface Report {
  verdict: { kind: string; cycle: number; message: string };
  state_hash: string;
  checks: { passed: boolean; message: string }[];
  symbols: Record<string, { type: string; dims: [string, number][]; values: unknown[] }>;
}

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

function forWasm({ row, cycles, set = {}, load = {} }: RunOptions): object {
  if (cycles !== undefined && cycles !== cycles >>> 0) {
    throw new RangeError("`cycles` must be a whole number from 0 to 1,000,000,000");
  }
  return { row, cycles, set: mapValues(set, String), load: mapValues(load, bytes) };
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
