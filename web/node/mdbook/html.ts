// A demo as one line of HTML, which Markdown leaves alone.

import type { Report } from "../../glue/engine.ts";
import { writeState } from "../../glue/link.ts";
import { loadEngine } from "../installed.ts";
import type { Block } from "./block.ts";
import type { Program } from "./program.ts";

export const SITE_IN_BOOK = "fabricscope";

/** print.html holds chapters of every depth, and mdBook adjusts no script's `src` for it. */
const LOADER = `<script type="module">import(new URL(path_to_root + "${SITE_IN_BOOK}/embed.js", document.baseURI))</script>`;

export async function demoHtml(block: Block, program: Program, report: Report): Promise<string> {
  const attributes = new Map(block.attributes);
  attributes.delete("src");
  const state = await writeState(program.shared).catch(() => {
    throw new Error("the demo's files are too large: they may take 150 KB when compressed");
  });
  attributes.set("state", state);
  const written = [...attributes].map(([name, value]) => ` ${name}="${escaped(value)}"`).join("");
  return `<div><fabric-scope${written}>${await standIn(program, report)}</fabric-scope>${LOADER}</div>`;
}

async function standIn({ sources, options }: Program, { verdict }: Report): Promise<string> {
  if (verdict.kind === "rejected") return `<p>${escaped(verdict.message)}</p>`;
  const svg = await (await loadEngine()).picture(sources, options);
  const cycle = Math.min(options.cycle ?? Infinity, verdict.cycle);
  const url = `data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}`;
  return `<img alt="The grid at cycle ${String(cycle)}" src="${url}">`;
}

function escaped(text: string): string {
  return text.replace(/[&<>"{\r\n]/g, (it) => `&#${String(it.charCodeAt(0))};`);
}
