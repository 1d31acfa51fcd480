// What passes between the page and a script's worker.

/** The files of the site's folder `python/`. */
export const PARTS = [
  "worker.js",
  "modules.json",
  "numpy.whl",
  "pyodide.mjs",
  "pyodide.asm.mjs",
  "pyodide.asm.wasm",
  "pyodide-lock.json",
  "python_stdlib.zip",
] as const;

export type Parts = Record<(typeof PARTS)[number] | "tensix.wasm", Blob>;

/** The worker can fetch nothing, so it is handed everything. */
export interface Job {
  parts: Parts;
  files: Record<string, string>;
  script: string;
}

export interface ScriptError {
  message: string;
  file?: string;
  line?: number;
}

export interface Ending {
  /** What the script's last session that submitted a command asked of the chip. */
  recording?: Uint8Array;
  error?: ScriptError;
}

/** The worker sends texts that the script has printed, and last an `Ending`. */
export type Report = string | Ending;

/** How many characters a script may print. The rest is left out. */
export const MOST_OUTPUT = 100_000;
export const CUT_SHORT = "\n[The rest of the output is left out.]\n";
