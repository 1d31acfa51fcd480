// The engine for other programs, in browsers and in Node.

import init, { run as runInWasm } from "#wasm/engine";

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

let loading: Promise<unknown> | undefined;

async function load(): Promise<unknown> {
  const url = new URL("engine.wasm", import.meta.url);
  if (url.protocol !== "file:") return init({ module_or_path: url });
  // Node cannot fetch a file.
  const { readFile } = await import("node:fs/promises");
  return init({ module_or_path: await readFile(url) });
}

function bytes(data: ArrayBuffer | ArrayBufferView | number[]): Uint8Array {
  if (!ArrayBuffer.isView(data)) return new Uint8Array(data);
  return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
}

function mapValues<A, B>(record: Record<string, A>, change: (value: A) => B): Record<string, B> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}

/** Builds, runs and checks a project. `files` maps names to text. */
export async function run(
  files: Record<string, string>,
  options: RunOptions = {},
): Promise<Report> {
  await (loading ??= load().catch((error: unknown) => {
    loading = undefined;
    throw error;
  }));
  const { row, cycles, get = [] } = options;
  if (!Array.isArray(get)) throw new TypeError("`get` must be an array of symbols' names");
  if (cycles !== undefined && cycles !== cycles >>> 0) {
    throw new RangeError("`cycles` must be a whole number from 0 to 1,000,000,000");
  }
  const set = mapValues(options.set ?? {}, String);
  return runInWasm(
    files,
    { row, cycles, set, load: mapValues(options.load ?? {}, bytes) },
    get,
  ) as Report;
}
