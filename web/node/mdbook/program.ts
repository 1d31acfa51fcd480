// The run that a block's demo will show, put together by the element's own rules.

import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

import type { PictureOptions } from "../../glue/engine.ts";
import { type Files, plainText } from "../../glue/files.ts";
import { readState, type Shared } from "../../glue/link.ts";
import { filesIn } from "../folders.ts";
import { loadEngine, stepsOf } from "../installed.ts";
import type { Block } from "./block.ts";

const WAFER_SOURCE = /\.(w|paint|rc)$/;
const TENSIX_SOURCE = /\.(cpp|h|hpp|py|rc)$|^host\.toml$/;
const DATA = /^load\/(.+)\.bin$/;

export interface Program {
  /** For the element, which then fetches nothing that could differ from what was checked. */
  shared: Shared;
  sources: Record<string, string>;
  options: PictureOptions;
}

/** `folder` is the chapter's. */
export async function readProgram({ attributes, files }: Block, folder: string): Promise<Program> {
  const [state, src] = [attributes.get("state"), attributes.get("src")];
  const linked = state === undefined ? undefined : await readState(state);
  const id = attributes.get("lesson") ?? linked?.lesson;
  const own = new Map([
    ...(linked?.files ?? []),
    ...(src === undefined ? [] : readFolder(folder, src)),
    ...files.map(({ name, text }): Files[number] => [sourceName(name), text]),
  ]);
  if (id === undefined && own.size === 0) {
    throw new Error("a demo needs a `lesson`, a `src`, a `state` or files of its own");
  }

  const view = new URLSearchParams(linked?.view);
  const given = new Map([...view, ...attributes]);
  if (attributes.has("at") && !attributes.has("cycle")) given.delete("cycle");
  const chosen = new Map([...Object.entries(stepOf(id, given)), ...given]);
  const choice = (name: string) => chosen.get(name)?.trim() ?? "";
  const variant = choice("variant");
  if (variant && id === undefined) throw new Error("only a lesson has a `variant`");
  // The element writes its files over the variant that it is told, and not over a step's.
  if (variant) view.set("variant", variant);

  const lesson = id === undefined ? undefined : await (await loadEngine()).lesson(id, variant);
  const sources: Record<string, string> = {};
  const load: Record<string, Uint8Array> = {};
  for (const [name, content] of new Map([...Object.entries(lesson?.files ?? {}), ...own])) {
    if (typeof content === "string") sources[name] = content;
    else if (content) load[name.replace(DATA, "$1")] = content;
  }
  const knobs = pairs("what-if", choice("what-if"));
  return {
    shared: { lesson: id, title: linked?.title, files: [...own], view: view.toString() },
    sources,
    options: {
      row: choice("row") || undefined,
      set: { ...lesson?.set, ...Object.fromEntries(pairs("set", choice("set"))) },
      whatIf: Object.fromEntries(knobs.map(([knob, value]) => [knob, Number(value)])),
      cycle: choice("cycle") ? wholeNumber("cycle", choice("cycle")) : undefined,
      load,
      scenery: lesson?.scenery,
      dark: choice("theme") === "dark",
    },
  };
}

function readFolder(base: string, src: string): Files {
  const folder = resolve(base, src);
  const isForWafer = existsSync(join(folder, "bench.paint"));
  if (!isForWafer && !existsSync(join(folder, "host.toml"))) {
    throw new Error(
      `\`${src}\` is not a project's folder: there is no ${join(folder, "bench.paint")}`,
    );
  }
  return filesIn(folder).flatMap((name): Files => {
    if (DATA.test(name)) return [[name, readFileSync(join(folder, name))]];
    const isSource = (isForWafer ? WAFER_SOURCE : TENSIX_SOURCE).test(name);
    return isSource ? [[name, plainText(readFileSync(join(folder, name), "utf8"))]] : [];
  });
}

function sourceName(name: string): string {
  if (WAFER_SOURCE.test(name) || TENSIX_SOURCE.test(name)) return name;
  throw new Error(`a source's name ends in .w, .paint, .rc, .cpp, .h or .py, unlike \`${name}\``);
}

function stepOf(lesson: string | undefined, given: Map<string, string>): Record<string, string> {
  const steps = lesson === undefined ? [] : stepsOf(lesson);
  const number = given.get("step") ?? (given.get("panes")?.includes("guide") ? "1" : undefined);
  if (number === undefined || steps.length === 0) return {};
  const step = steps[wholeNumber("step", number) - 1];
  if (step) return step;
  throw new Error(`there is no step ${number}; the lesson has ${String(steps.length)}`);
}

function wholeNumber(attribute: string, text: string): number {
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw new Error(
    `\`${attribute}\` must be a whole number below 1,000,000,000, unlike \`${text}\``,
  );
}

function pairs(attribute: string, text: string): [name: string, value: string][] {
  return (text.match(/\S+/g) ?? []).map((pair) => {
    const [, name, value] = /^([^=]+)=(.+)$/.exec(pair) ?? [];
    if (name && value) return [name, value];
    throw new Error(`\`${attribute}\` takes pairs of NAME=VALUE, unlike \`${pair}\``);
  });
}
