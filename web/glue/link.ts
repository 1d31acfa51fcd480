// Share links: `#/share/1.PAYLOADz`, where the payload is JSON, deflated, in base64url.
// No autolinker takes the closing letter for punctuation, and a link without it has been cut off.

import { type Files, fromBase64, pack, type PackedFiles, toBase64, unpack } from "./files.ts";
import { gauge } from "./site.ts";

const VERSION = 1;
const LONGEST = 200_000;
const MOST_BYTES = 4_000_000;
const TOO_LARGE = "This link is larger than any that Fabricscope writes.";

export interface Shared {
  lesson?: string;
  title?: string;
  /** The changes to the lesson's program, or without a lesson all of it. */
  files: Files;
  /** In the form of a URL's query. It names the variant. */
  view: string;
}

export async function writeState(shared: Shared): Promise<string> {
  const json = new Blob([JSON.stringify({ ...shared, files: pack(shared.files) })]);
  if (json.size <= MOST_BYTES) {
    const deflated = json.stream().pipeThrough(new CompressionStream("deflate"));
    const base64 = toBase64(new Uint8Array(await new Response(deflated).arrayBuffer()));
    const payload = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
    const state = `${String(VERSION)}.${payload}z`;
    if (state.length <= LONGEST) return state;
  }
  throw new Error("This project is too large for a link. Download it as a zip instead.");
}

/** Takes a whole link, its fragment, or the state alone. Punctuation after it does no harm. */
export async function readState(link: string): Promise<Shared> {
  if (link.length > 2 * LONGEST) throw new Error(TOO_LARGE);
  const [, version, payload = ""] =
    /(?:^|\/share\/)(\d+)\.([\w-]*)/.exec(link.trim().replace(/^.*#/, "")) ?? [];
  if (Number(version) > VERSION) {
    throw new Error(
      "This link comes from a newer Fabricscope. Reload the page, or update the site.",
    );
  }
  if (payload.length > LONGEST) throw new Error(TOO_LARGE);
  try {
    if (!payload.endsWith("z")) throw new SyntaxError();
    const base64 = payload.slice(0, -1);
    const deflated = new Blob([fromBase64(base64.replaceAll("-", "+").replaceAll("_", "/"))]);
    const inflated = deflated.stream().pipeThrough(new DecompressionStream("deflate"));
    const json = new TextDecoder().decode(await gauge(MOST_BYTES, TOO_LARGE)(inflated));
    const read = JSON.parse(json) as Record<keyof Shared, unknown>;
    const text = (value: unknown) => (typeof value === "string" ? value : undefined);
    const files = unpack(read.files as PackedFiles);
    return {
      lesson: text(read.lesson),
      title: text(read.title),
      files,
      view: text(read.view) ?? "",
    };
  } catch (error) {
    if (error instanceof RangeError) throw error;
    throw new Error("This link is cut off or damaged. Ask its sender for the whole of it.");
  }
}

export function variantIn(view: string): string {
  return new URLSearchParams(view).get("variant") ?? "";
}
