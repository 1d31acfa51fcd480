// A class as a lesson folder, which its author can go on with in any editor.

import type { Class, Moment, Texts } from "../taught.ts";

type Value = string | number | boolean | Value[] | { [key: string]: Value | undefined };

/** The keys of a view that a stage spells alike, by the kind of their values. */
const NAMES = ["row", "isolate", "heat", "values", "panel", "variable", "showing", "drawer"];
const LISTS = ["select", "zoom", "camera"];

function toml(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(toml).join(", ")}]`;
  if (typeof value === "object") return `{ ${pairs(value).join(", ")} }`;
  if (typeof value !== "string") return String(value);
  return JSON.stringify(value.replace(/\p{Surrogate}|\x7f/gu, "\uFFFD"));
}

function pairs(table: Record<string, Value | undefined>): string[] {
  const isEmpty = (value: Value) => typeof value === "object" && Object.keys(value).length === 0;
  return Object.entries(table).flatMap(([key, value]) =>
    value === undefined || isEmpty(value)
      ? []
      : `${/^[\w-]+$/.test(key) ? key : toml(key)} = ${toml(value)}`,
  );
}

/** What a teacher typed stays text, whatever Markdown would make of it. */
function escaped(line: string): string {
  return line
    .trim()
    .replace(/[\\`*_[\]<>{}&#~]/g, "\\$&")
    .replace(/^(\d*)([-+=.)])/, "$1\\$2");
}

const paragraphs = (text: string) =>
  text
    .split(/[\r\n]/)
    .map(escaped)
    .filter(Boolean);

function stage({ program, view, plays, highlight }: Moment, names: string[]): string[] {
  const query = new URLSearchParams(view);
  const get = (key: string) => [query.get(key) ?? ""].find(Boolean);
  const table = (key: string) => {
    const each = [...(get(key) ?? "").matchAll(/(\S+?)=(\S*)/g)];
    const typed = (text: string) => (/^(0|[1-9]\d{0,9})$/.test(text) ? Number(text) : text);
    return Object.fromEntries(each.map(([, name = "", value = ""]) => [name, typed(value)]));
  };
  const number = (key: string) => [Number(get(key))].find(Boolean);
  const file = names.find((name) => name === get("file"));
  const after = number("cycle");
  return pairs({
    variant: program,
    set: table("set"),
    "what-if": table("what-if"),
    at: after && { event: "start", after },
    ...Object.fromEntries(NAMES.map((key) => [key, get(key)])),
    ...Object.fromEntries(LISTS.map((key) => [key, get(key)?.split(",").map(Number)])),
    speed: number("speed"),
    play: plays || undefined,
    file,
    line: file && number("line"),
    highlight,
  });
}

/** One box serves all programs, so it allows what any of them does. */
function parameters(moments: Moment[]): Moment["parameters"] {
  const known = new Map<string, Moment["parameters"][number]>();
  for (const it of moments.flatMap(({ parameters }) => parameters)) {
    const { min, max } = known.get(it.name) ?? it;
    known.set(it.name, { ...it, min: Math.min(min, it.min), max: Math.max(max, it.max) });
  }
  return [...known.values()];
}

export function classFolder({ title, moments, programs }: Class): Texts {
  const filesOf = (program: string) => new Map(programs).get(program) ?? [];
  const namesOf = (program: string) => filesOf(program).map(([name]) => name);
  const firsts = moments.filter(
    (it) => moments.find(({ program }) => program === it.program) === it,
  );
  const tables = [
    pairs({
      title,
      scenery: [...new Set(moments.flatMap(({ scenery }) => scenery))],
      margins: Object.fromEntries(moments.flatMap(({ margins }) => margins)),
    }),
    ...parameters(moments).map((it) => ["[[parameter]]", ...pairs(it)]),
    ...firsts.map(({ program: name, title }) => [
      "[[variant]]",
      ...pairs({ name, title, files: namesOf(name) }),
    ]),
  ];
  const steps = moments.flatMap((it) => [
    `## ${paragraphs(it.title).join(" ")}`,
    ["```toml stage", ...stage(it, namesOf(it.program)), "```"].join("\n"),
    ...paragraphs(it.note),
    ...(it.answer.trim() ? ["### Answer", ...paragraphs(it.answer)] : []),
  ]);
  const sources = firsts.flatMap(({ program }) =>
    filesOf(program).map(([name, text]): Texts[number] => [`${program}/${name}`, text as string]),
  );
  return [
    ["lesson.toml", `${tables.map((lines) => lines.join("\n")).join("\n\n")}\n`],
    ["lesson.md", `${steps.join("\n\n")}\n`],
    ...sources,
  ];
}
