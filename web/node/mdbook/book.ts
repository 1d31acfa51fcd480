// mdBook's side of the preprocessor: a book comes in as JSON, and goes out with its demos.

import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";

import { messageOf } from "../../glue/site.ts";
import { copySite } from "../copy.ts";
import { readBlock } from "./block.ts";
import { type Fence, findFences, replaceFences } from "./fences.ts";
import { demoHtml, SITE_IN_BOOK } from "./html.ts";
import { readProgram } from "./program.ts";
import { type Locate, runAsExpected } from "./verdict.ts";

interface Context {
  root: string;
  config: { book?: { src?: string } };
}

/** mdBook 0.5 has `items` where 0.4 has `sections`. */
interface Book {
  items?: Item[];
  sections?: Item[];
}

type Item = "Separator" | { Chapter?: Chapter };

interface Chapter {
  name: string;
  content: string;
  /** A chapter that another preprocessor made has none. */
  source_path?: string | null;
  sub_items: Item[];
}

export async function preprocess(json: string): Promise<string> {
  const [{ root, config }, book] = readInput(json);
  const sources = resolve(root, config.book?.src ?? "src");
  const faults: string[] = [];
  let hasDemos = false;
  for (const chapter of chaptersIn(book.items ?? book.sections ?? [])) {
    const fences = findFences(chapter.content);
    if (fences.length === 0) continue;
    hasDemos = true;
    const path = join(sources, chapter.source_path ?? chapter.name);
    const written = existsSync(path) ? findFences(readFileSync(path, "utf8")) : [];
    const demos = new Map<Fence, string>();
    for (const [index, fence] of fences.entries()) {
      // Includes have moved the lines, and the author knows only those of the file.
      const original = (written.length === fences.length ? written[index] : undefined) ?? fence;
      const place = (offset: number) =>
        `${relative(root, path)}:${String(original.start + 1 + offset)}`;
      try {
        const placeInBlock = original.body === fence.body ? place : undefined;
        demos.set(fence, await demoOf(fence, dirname(path), placeInBlock));
      } catch (error) {
        faults.push(`${place(0)}: ${messageOf(error)}`);
      }
    }
    chapter.content = replaceFences(chapter.content, demos);
  }
  if (faults.length > 0) throw new Error(["the book's demos have faults", ...faults].join("\n"));
  // The renderer empties its own folder, and then copies what it finds among the sources.
  if (hasDemos) copySite(join(sources, SITE_IN_BOOK));
  return JSON.stringify(book);
}

/** `place` names a line of the chapter, by how far it is below the opening fence. */
async function demoOf(fence: Fence, folder: string, place?: (offset: number) => string) {
  const block = readBlock(fence);
  const locate: Locate = (file, line) => {
    const inline = block.files.find(({ name }) => name === file);
    return inline && place ? place(inline.offset + line) : `${file}:${String(line)}`;
  };
  const program = await readProgram(block, folder);
  return demoHtml(block, program, await runAsExpected(program, block.expect, locate));
}

function readInput(json: string): [Context, Book] {
  try {
    const [context, book] = JSON.parse(json) as [Context, Book];
    if (context.root && (book.items ?? book.sections)) return [context, book];
  } catch {
    // The message below says more than the parser's.
  }
  throw new Error("the input is not a book from mdBook 0.4 or 0.5");
}

function chaptersIn(items: Item[]): Chapter[] {
  return items.flatMap((item) =>
    item !== "Separator" && item.Chapter
      ? [item.Chapter, ...chaptersIn(item.Chapter.sub_items)]
      : [],
  );
}
