// Every term, with the lesson that teaches it.

import { element } from "../element.ts";
import { siteData } from "../lessons.ts";
import type { Course } from "./course.ts";

export interface Term {
  name: string;
  forms: string[];
  /** Code stands between backticks. */
  meaning: string;
  lesson: string | null;
}

export const fetchGlossary = siteData<Term[]>("on-demand/glossary.json");

export const addressOf = ({ name }: Term) => `#/glossary?term=${encodeURIComponent(name)}`;

export async function glossary({ lessons }: Course, wanted: string | null): Promise<HTMLElement[]> {
  const entries = (await fetchGlossary()).map((term) => {
    const lesson = lessons.find(({ id }) => id === term.lesson);
    const meaning = term.meaning
      .split("`")
      .map((it, at) => (at % 2 ? element("code", {}, it) : it));
    return element(
      "div",
      { className: term.name === wanted ? "wanted" : "" },
      element("dt", {}, term.name),
      element("dd", {}, ...meaning),
      element(
        "dd",
        {},
        lesson ? element("a", { href: `#/lesson/${lesson.id}` }, lesson.title) : "",
      ),
    );
  });
  return [element("h1", {}, "Glossary"), element("dl", { className: "glossary" }, ...entries)];
}
