// Starts an exported page from the files that it carries. A page from `file://` can fetch nothing.

/** Gzipped and in base64, by the URLs that they had. */
type Cargo = Record<string, string | undefined>;

/** It also runs in the worker, as text, so it may use nothing else of this file. */
function serve(files: Cargo): void {
  globalThis.fetch = (url) => {
    const base64 = files[new Request(url).url];
    if (!base64) return Promise.resolve(new Response(null, { status: 404 }));
    const zipped = new Blob([Uint8Array.from(atob(base64), (it) => it.charCodeAt(0))]);
    const body = zipped.stream().pipeThrough(new DecompressionStream("gzip"));
    return Promise.resolve(new Response(body, { headers: { "Content-Type": "application/wasm" } }));
  };
}

const json = document.getElementById("cargo")?.textContent ?? "";
const { site, files } = JSON.parse(json) as { site: string; files: Cargo };
serve(files);

async function scriptUrl(path: string, prelude = ""): Promise<string> {
  const url = new URL(path, site);
  const text = (await (await fetch(url)).text()).replaceAll("import.meta.url", JSON.stringify(url));
  return URL.createObjectURL(new Blob([prelude, text], { type: "text/javascript" }));
}

const chunks = Object.entries(files).filter(([url]) => url.includes("/on-demand/worker-"));
const prelude = `(${serve.toString()})(${JSON.stringify(Object.fromEntries(chunks))});`;
const workers: Record<string, string | undefined> = {
  worker: await scriptUrl("worker.js", prelude),
  tensix: await scriptUrl("tensix.js"),
};
globalThis.fabricscopeShelf = {
  load: async (path) => (await import(await scriptUrl(path))) as unknown,
  // Chromium starts only a classic worker from such a page.
  startWorker: (name) => new Worker(workers[name] ?? ""),
};
await globalThis.fabricscopeShelf.load("embed.js");

export {};
