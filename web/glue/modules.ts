// The large wasm modules come packed with xz. Static hosts offer only gzip, which leaves them a
// quarter larger.

import { XzReadableStream } from "xz-decompress";

import { fetchFile, SITE } from "./site.ts";
import type { Machine } from "./workers.ts";

export async function compile(name: "page" | Machine): Promise<WebAssembly.Module> {
  const { body } = await fetchFile(new URL(`${name}.wasm.xz`, SITE));
  const unpacked = body && new XzReadableStream(body);
  return WebAssembly.compileStreaming(
    new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }),
  );
}
