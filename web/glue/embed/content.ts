// What an element's attributes and children say that its demo is.

import { type Files, plainText } from "../files.ts";
import { fetchCatalog, fetchLesson } from "../lessons.ts";
import { readState } from "../link.ts";
import { fetchFile } from "../site.ts";
import { VIEW } from "./attributes.ts";

/** The files with fixed names, for each machine. A folder must have the first. */
const WAFER = ["bench.paint", "reference.w", "test.rc"];
const TENSIX = ["host.toml", "test.rc", "kernels/handlers.h"].concat(
  ["movement", "reader", "writer", "compute"].map((name) => `kernels/${name}.cpp`),
);

export interface Content {
  lesson?: { id: string; bytes: Uint8Array };
  title?: string;
  /** Written over the lesson's, if there is one. */
  files: Files;
  view: URLSearchParams;
  /** Where to look for a file that the build asks for. */
  folder?: URL;
}

export async function readContent(element: HTMLElement): Promise<Content> {
  const [state, src] = [element.getAttribute("state"), element.getAttribute("src")];
  const shared = state === null ? undefined : await readState(state);
  const id = element.getAttribute("lesson") ?? shared?.lesson;
  const view = new URLSearchParams(shared?.view);
  if (element.hasAttribute("at")) view.delete("cycle");
  for (const name of [...VIEW, "variant"]) {
    const value = element.getAttribute(name);
    if (value !== null) view.set(name, value);
  }
  const inline = inlineFiles(element);
  const folder = src === null ? undefined : new URL(src.replace(/\/?$/, "/"), element.baseURI);
  const fetched = folder ? await folderFiles(folder, inline) : [];
  const files = [...(shared?.files ?? []), ...fetched, ...inline];
  if (id !== undefined) return { lesson: await lessonNamed(id), files, view, folder };
  if (files.length > 0) return { title: shared?.title, files, view, folder };
  throw new Error("It needs a lesson, a src or a state, or its sources as children.");
}

async function lessonNamed(id: string): Promise<Content["lesson"]> {
  const bytes = await fetchLesson(id);
  if (bytes) return { id, bytes };
  const ids = (await fetchCatalog()).map(([known]) => known);
  throw new Error(`There is no lesson “${id}”. There are: ${ids.join(", ")}.`);
}

function inlineFiles(element: HTMLElement): Files {
  const scripts = element.querySelectorAll<HTMLScriptElement>("script[data-file]");
  return [...scripts].map((script) => [script.dataset.file ?? "", dedented(script.text)]);
}

/** Takes away the blank lines and the indentation that came with the HTML around it. */
function dedented(text: string): string {
  const lines = plainText(text)
    .replace(/^[ \t]*\n/, "")
    .trimEnd()
    .split("\n");
  const indents = lines.filter((line) => line.trim()).map((line) => line.search(/\S/));
  const common = indents.reduce((a, b) => Math.min(a, b), Infinity);
  return `${lines.map((line) => line.slice(common)).join("\n")}\n`;
}

/** The build then asks for the files that these name. */
function folderFiles(folder: URL, supplied: Files): Promise<Files> {
  return fetchFixed(folder, WAFER, supplied).catch((error: unknown) =>
    fetchFixed(folder, TENSIX, supplied).catch(() => {
      throw error;
    }),
  );
}

async function fetchFixed(folder: URL, fixed: string[], supplied: Files): Promise<Files> {
  const names = fixed.filter((name) => supplied.every(([it]) => it !== name));
  const each = names.map(async (name): Promise<Files> => {
    const text = fetchSource(folder, name);
    const found = await (name === fixed[0] ? text : text.catch(() => undefined));
    return found === undefined ? [] : [[name, found]];
  });
  return (await Promise.all(each)).flat();
}

export async function fetchSource(folder: URL, name: string): Promise<string> {
  const url = new URL(name.split("/").map(encodeURIComponent).join("/"), folder);
  if (!url.href.startsWith(folder.href)) throw new Error(`${name} is outside its folder.`);
  const response = await fetchFile(url);
  // Some hosts answer every address with their front page.
  if (response.headers.get("Content-Type")?.includes("html"))
    throw new Error(`${url.href} is a web page.`);
  return plainText(await response.text());
}
