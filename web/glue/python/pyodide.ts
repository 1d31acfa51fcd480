// Starts Pyodide from blobs. The build fetches Pyodide apart from npm's packages, so its types are not at hand.

import type { Parts } from "./messages.ts";

interface Stream {
  write(bytes: Uint8Array): number;
}

export interface Pyodide {
  FS: {
    mkdirTree(path: string): void;
    writeFile(path: string, text: string): void;
    chdir(path: string): void;
  };
  setStdout(stream: Stream): void;
  setStderr(stream: Stream): void;
  setStdin(options: { stdin: () => null }): void;
  unpackArchive(bytes: ArrayBuffer, format: "wheel", options: { extractDir: string }): void;
  runPython(code: string): unknown;
  pyimport(name: string): unknown;
}

/** Python's `bytes`, as a function that Python calls is given them. */
export interface Bytes {
  toJs(): Uint8Array;
}

/** Pyodide insists on URLs. Nothing is ever asked of this one. */
const INDEX = "file:///pyodide/";

/** NumPy is put in the folder `modules`, which is on Python's path. */
export async function startPyodide(parts: Parts, modules: string): Promise<Pyodide> {
  const load = (blob: Blob): Promise<unknown> => import(URL.createObjectURL(blob));
  const { loadPyodide } = (await load(parts["pyodide.mjs"])) as {
    loadPyodide: (options: object) => Promise<Pyodide>;
  };
  const runtime = (await load(parts["pyodide.asm.mjs"])) as { default: unknown };

  const browsersFetch = globalThis.fetch;
  globalThis.fetch = (url) => {
    const name = new Request(url).url.slice(INDEX.length) as keyof Parts;
    return Promise.resolve(new Response(parts[name]));
  };
  const pyodide = await loadPyodide({
    indexURL: INDEX,
    createPyodideModule: runtime.default,
    lockFileContents: await parts["pyodide-lock.json"].text(),
    env: { PYTHONPATH: modules, PYTHONDONTWRITEBYTECODE: "1" },
    fsInit: (files: Pyodide["FS"]) => {
      files.mkdirTree(modules);
    },
  });
  globalThis.fetch = browsersFetch;
  pyodide.unpackArchive(await parts["numpy.whl"].arrayBuffer(), "wheel", { extractDir: modules });
  return pyodide;
}
