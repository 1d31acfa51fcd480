// The built site's files, wherever they are served from.

/** An exported page carries the site's scripts with it, and cannot ask for them by URL. */
export interface Shelf {
  load(path: string): Promise<unknown>;
  startWorker(name: string): Worker;
}

declare global {
  var fabricscopeShelf: Shelf | undefined;
}

/** Only for scripts at the top of the site. Those fetched on demand are told. */
export const SITE = new URL(".", import.meta.url);

export async function fetchFile(url: URL, options?: RequestInit): Promise<Response> {
  const response = await fetch(url, options).catch(() => undefined);
  if (response?.ok) return response;
  const why = response
    ? `status ${String(response.status)}`
    : "the network, CORS or the content security policy kept it back";
  throw new Error(`${url.href} could not be fetched: ${why}.`);
}

/** Reads streams to their ends, and throws a `RangeError` once all together are too long. */
export function gauge(mostBytes: number, complaint: string) {
  let size = 0;
  return async (stream: ReadableStream<Uint8Array>): Promise<Uint8Array> => {
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, onwards) {
        if ((size += chunk.length) > mostBytes) onwards.error();
        else onwards.enqueue(chunk);
      },
    });
    try {
      return new Uint8Array(await new Response(stream.pipeThrough(counter)).arrayBuffer());
    } catch (error) {
      throw size > mostBytes ? new RangeError(complaint) : error;
    }
  };
}

export function loadScript<Module>(path: string): Promise<Module> {
  const url = new URL(path, SITE).href;
  return (globalThis.fabricscopeShelf?.load(path) ?? import(url)) as Promise<Module>;
}

/** Keeps a success for good, and lets a failure be tried again. */
export function once<T>(get: () => Promise<T>): () => Promise<T> {
  let kept: Promise<T> | undefined;
  return () =>
    (kept ??= get().catch((error: unknown) => {
      kept = undefined;
      throw error;
    }));
}

/** Rust throws its errors as strings. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
