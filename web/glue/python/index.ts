// Runs a host's script. It may have come with a link, so nothing that it sends is trusted.

import { XzReadableStream } from "xz-decompress";

import { fetchFile, messageOf } from "../site.ts";
import { CUT_SHORT, type Ending, type Job, MOST_OUTPUT, PARTS, type Parts } from "./messages.ts";
import { startSandbox } from "./sandbox.ts";

export interface ScriptRun {
  /** The project's texts, by their paths. */
  files: Record<string, string>;
  script: string;
  site: URL;
  /** Takes what the script prints, with its line breaks. */
  onOutput: (text: string) => void;
  signal?: AbortSignal;
}

/** As in `fabricscope_tensix::limits`. */
const MOST_RECORDING_BYTES = 300 << 20;
const MOST_MESSAGE = 4000;
/** Output is passed on in batches, so that a flood of it cannot keep the page busy. */
const BATCH_MS = 50;

const TYPES: Record<string, string> = {
  js: "text/javascript",
  mjs: "text/javascript",
  wasm: "application/wasm",
};

const failure = (message: string): Ending => ({ error: { message } });
const STOPPED = failure("The script was stopped.");
const BLOCKED = failure(
  "Python could not start. The browser, or this page’s content security policy, kept it back.",
);

let fetched: Promise<Parts> | undefined;

/** Never rejects. Each run has a Python of its own. */
export async function runScript(run: ScriptRun): Promise<Ending> {
  const { files, script, site, onOutput, signal } = run;
  if (!Object.hasOwn(files, script)) return failure(`The project has no file ${script}.`);
  if (signal?.aborted) return STOPPED;
  const over = new AbortController();
  const stopped = new Promise<Ending>((resolve) => {
    const stop = () => {
      resolve(STOPPED);
    };
    signal?.addEventListener("abort", stop, { signal: over.signal });
  });
  const ended = (fetched ??= fetchParts(site)).then(
    (parts) =>
      over.signal.aborted ? STOPPED : supervise({ parts, files, script }, onOutput, over.signal),
    (error: unknown) => {
      fetched = undefined;
      return failure(`Python is not to be had: this site may lack it. ${messageOf(error)}`);
    },
  );
  return Promise.race([ended, stopped]).finally(() => {
    over.abort();
  });
}

async function fetchParts(site: URL): Promise<Parts> {
  const part = async (name: string) => {
    const bytes = await (await fetchFile(new URL(`python/${name}`, site))).arrayBuffer();
    // Not every host knows these types, and a module needs the right one.
    return [name, new Blob([bytes], { type: TYPES[name.replace(/.*\./, "")] })] as const;
  };
  const simulator = async () => {
    const { body } = await fetchFile(new URL("tensix.wasm.xz", site));
    return ["tensix.wasm", await new Response(body && new XzReadableStream(body)).blob()] as const;
  };
  return Object.fromEntries(await Promise.all([...PARTS.map(part), simulator()])) as Parts;
}

function supervise(job: Job, onOutput: (text: string) => void, over: AbortSignal): Promise<Ending> {
  let [batch, room] = ["", MOST_OUTPUT + CUT_SHORT.length];
  const flush = () => {
    if (batch) onOutput(batch);
    batch = "";
  };
  const timer = setInterval(flush, BATCH_MS);
  over.addEventListener("abort", () => {
    clearInterval(timer);
    flush();
  });
  return new Promise((resolve) => {
    const port = startSandbox(job, over, () => {
      resolve(BLOCKED);
    });
    port.onmessageerror = port.onmessage = ({ data }: MessageEvent<unknown>) => {
      if (typeof data === "string" && data && (room -= data.length) >= 0) batch += data;
      else resolve(checked(data, job.files));
    };
  });
}

/** Takes from a report only what an ending may have. */
function checked(report: unknown, files: Job["files"]): Ending {
  if (typeof report !== "object") return failure("The script broke the rules of its sandbox.");
  const fields = (value: unknown) => Object(value) as Record<string, unknown>;
  const { recording, error } = fields(report);
  const { message, file, line } = fields(error);
  const ending: Ending = {};
  if (recording instanceof Uint8Array) {
    if (recording.length <= MOST_RECORDING_BYTES) ending.recording = recording;
    else return failure("The script’s tensors are too large for its run to be shown.");
  }
  if (typeof message !== "string") return ending;
  ending.error = { message: message.slice(0, MOST_MESSAGE) };
  if (typeof file === "string" && Object.hasOwn(files, file)) {
    ending.error.file = file;
    if (typeof line === "number" && line === line >>> 0 && line > 0) ending.error.line = line;
  }
  return ending;
}
