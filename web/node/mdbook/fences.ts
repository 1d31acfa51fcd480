// Finds the `fabricscope` blocks in Markdown, and puts HTML in their place.

import MarkdownIt from "markdown-it";

const LANGUAGE = /^\s*fabricscope(?:[\s,]|$)/;

export interface Fence {
  /** What follows the language, on the opening line. */
  info: string;
  body: string;
  /** Its lines, from 0, and without `end`. */
  start: number;
  end: number;
}

const parser = new MarkdownIt({ html: true });

export function findFences(markdown: string): Fence[] {
  return parser.parse(markdown, {}).flatMap(({ type, info, content, map }) => {
    if (type !== "fence" || !map || !LANGUAGE.test(info)) return [];
    return { info: info.replace(LANGUAGE, ""), body: content, start: map[0], end: map[1] };
  });
}

/** The fences are in order, and the HTML of each is one line. */
export function replaceFences(markdown: string, html: Map<Fence, string>): string {
  const lines = markdown.split(/\r\n?|\n/);
  for (const [{ start, end }, line] of [...html].reverse()) {
    // The markers of a list or a quotation keep the demo inside it.
    const markers = lines[start]?.replace(/[`~].*/s, "") ?? "";
    // Markdown takes all for HTML until a blank line.
    lines.splice(start, end - start, markers + line, markers.replace(/[^>\s]/g, " "));
  }
  return lines.join("\n");
}
