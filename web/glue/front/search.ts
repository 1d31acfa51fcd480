// Searches the lessons, their steps, the glossary and the manual.

import { element } from "../element.ts";
import { siteData } from "../lessons.ts";
import type { Course } from "./course.ts";
import { addressOf, fetchGlossary } from "./glossary.ts";

type Entry = [address: string, source: string, title: string, text: string];

const fetchIndex = siteData<Entry[]>("on-demand/search.json");

const MOST_RESULTS = 40;
/** In characters, before and after the first match. */
const [LEAD, TAIL] = [70, 170];
/** Words of a question that say nothing of its subject. */
const FILLER = /^(an?|the|is|are|do|does|to|of|i|my|how|what|why)$/;

/** Each matches a word from its start, whatever its ending. */
function patterns(query: string): string[] {
  const words = query.toLowerCase().replace(/\?+$/, "").split(/\s+/).filter(Boolean);
  const telling = words.filter((it) => !FILLER.test(it));
  return (telling.length > 0 ? telling : words).map((word) => {
    const stem = word.replace(/(?<=\p{L}{3}[^s])(ing|e?s|ed)$/u, "");
    const literal = stem
      .replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
      .replace(/(?<=\p{L})-?(?=\p{L})/gu, "-?")
      .replace(/o-\?(u-\?)?r/g, "ou?r");
    const ending = word.length > 2 ? "\\p{L}*" : "s?(?!\\p{L})";
    return /^\p{L}/u.test(word) ? `(?<!\\p{L})${literal}${ending}` : literal;
  });
}

/** 0 unless it has every word. */
function score([address, source, title, text]: Entry, words: RegExp[]): number {
  const each = words.map((word) => {
    const count = (within: string) => within.match(word)?.length ?? 0;
    const shareOfTitle = (title.match(word)?.[0].length ?? 0) / title.length;
    return (
      6 * Math.sign(count(title)) + 6 * shareOfTitle + count(source) + Math.min(count(text), 3)
    );
  });
  // A learner is better served by a lesson than by the manual.
  const weight = !address.startsWith("#") ? 0.6 : address.includes("step=") ? 1 : 1.5;
  return each.includes(0) ? 0 : weight * each.reduce((sum, it) => sum + it, 0);
}

function marked(text: string, any: RegExp): (Node | string)[] {
  return text.split(any).map((it, at) => (at % 2 ? element("mark", {}, it) : it));
}

function excerpt(text: string, any: RegExp): string {
  const first = Math.max(text.search(any), 0);
  const [start, end] = [Math.max(first - LEAD, 0), first + TAIL];
  const cut = text.slice(start, end);
  const ended = end < text.length ? cut.replace(/\s+\S*$/, " …") : cut;
  return start > 0 ? ended.replace(/^\S*\s/, "… ") : ended;
}

export async function results({ lessons }: Course, query: string): Promise<HTMLElement[]> {
  const [index, terms] = await Promise.all([fetchIndex(), fetchGlossary()]);
  const entries = [
    ...terms.map((it): Entry => {
      return [addressOf(it), "Glossary", it.name, it.meaning.replaceAll("`", "")];
    }),
    ...lessons.map((it): Entry => [`#/lesson/${it.id}`, "Lesson", it.title, it.summary]),
    ...index,
  ];
  const sources = patterns(query);
  const words = sources.map((it) => new RegExp(it, "giu"));
  const any = new RegExp(`(${sources.join("|")})`, "iu");
  const scored = entries.map((entry) => ({ entry, points: score(entry, words) }));
  const found = scored.filter(({ points }) => points > 0).sort((a, b) => b.points - a.points);
  const items = found
    .slice(0, MOST_RESULTS)
    .map(({ entry: [href, source, title, text] }) =>
      element(
        "li",
        {},
        element("a", { href }, ...marked(title, any)),
        element("span", { className: "note" }, source),
        element("p", {}, ...marked(excerpt(text, any), any)),
      ),
    );
  const shown = found.length > items.length ? `The best ${String(items.length)} of ` : "";
  const tally =
    found.length === 0
      ? `Nothing has every word of “${query}”. Try fewer words, or the glossary.`
      : `${shown}${String(found.length)} result${found.length > 1 ? "s" : ""} for “${query}”`;
  return [
    element("h1", {}, "Search"),
    element("p", { role: "status" }, tally),
    element("ol", { className: "results" }, ...items),
  ];
}
