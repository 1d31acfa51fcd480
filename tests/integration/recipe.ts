import { readFileSync } from "node:fs";

import MarkdownIt from "markdown-it";

import { CHECKOUT } from "./folder.ts";

/** A section of `docs/books.md`: the blocks that name a file after their language, and its `sh`. */
export function recipe(heading: string): { files: Record<string, string>; commands: string } {
  const sections = readFileSync(`${CHECKOUT}/docs/books.md`, "utf8").split(/^## /m);
  const section = sections.find((it) => it.startsWith(`${heading}\n`)) ?? "";
  const files: Record<string, string> = {};
  let commands = "";
  for (const { info, content } of new MarkdownIt().parse(section, {})) {
    const [language, name] = info.split(" ");
    if (name) files[name] = content;
    else if (language === "sh") commands += content;
  }
  if (!commands) throw new Error(`docs/books.md has no recipe for ${heading}`);
  return { files, commands };
}
