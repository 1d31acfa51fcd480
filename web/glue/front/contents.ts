// The lessons as cards, by chapter.

import { element } from "../element.ts";
import { loadTools, ownWork, sandbox } from "../page/places.ts";
import { progress } from "../page/progress.ts";
import type { Store } from "../page/store.ts";
import { messageOf, SITE } from "../site.ts";
import { type Card, type Course, standing } from "./course.ts";

const PARTS = [
  ["main", "The course", "Take these in order. Each builds on the one before."],
  ["topic", "Topics", "Take any of these, once you have done what it builds on."],
  ["class", "For a class", "Made to be shown on a projector. They need no other lesson."],
] as const;

const count = (number: number, noun: string) =>
  `${String(number)} ${noun}${number === 1 ? "" : "s"}`;

function card(lesson: Card, { lessons }: Course): HTMLElement {
  const { read, solved, isDone, address } = standing(lesson);
  const { steps, exercises, needs } = lesson;
  const of = (done: number) => (read > 0 ? `${String(done)} of ` : "");
  const state = isDone
    ? "Done"
    : `${of(read)}${count(steps.length, "step")} · ${of(solved)}${count(exercises.length, "exercise")}`;
  const earlier = lessons
    .filter(({ id }) => needs.includes(id))
    .map((it) => {
      const className = standing(it).isDone ? "done" : "";
      return element("a", { href: `#/lesson/${it.id}`, className }, it.title);
    });
  const meter = { max: steps.length + exercises.length, value: read + solved, ariaHidden: "true" };
  return element(
    "li",
    { className: isDone ? "card done" : "card" },
    element("h4", {}, element("a", { href: address }, lesson.title)),
    element("p", {}, lesson.summary),
    earlier.length > 0 ? element("p", { className: "needs" }, "Builds on", ...earlier) : "",
    element("p", { className: "state" }, state),
    read > 0 ? element("progress", meter) : "",
  );
}

function section(title: string, about: string, ...content: (Node | string)[]): HTMLElement {
  const heading = element("h2", {}, title);
  return element("section", { ariaLabel: title }, heading, element("p", {}, about), ...content);
}

export function contents(course: Course, store: Store, changed: () => void): HTMLElement[] {
  const parts = PARTS.map(([part, title, about]) => {
    const lessons = course.lessons.filter((it) => it.part === part);
    const chapters = [...new Set(lessons.map((it) => it.chapter))].map((chapter) => {
      const cards = lessons.filter((it) => it.chapter === chapter).map((it) => card(it, course));
      const name = element("h3", { className: "eyebrow" }, chapter);
      return element("div", {}, name, element("ul", {}, ...cards));
    });
    const done = lessons.filter((it) => standing(it).isDone).length;
    const tally = done > 0 ? ` You have done ${String(done)} of ${String(lessons.length)}.` : "";
    return section(
      title,
      about + tally,
      element("div", { className: `chapters ${part}` }, ...chapters),
    );
  });
  const links = [sandbox(store), ...ownWork(store)].map(([href, title]) =>
    element("a", { href, className: "button" }, title),
  );
  const onclick = () => {
    if (!confirm("Mark every lesson as not begun? Your programs are kept.")) return;
    for (const { id } of course.lessons) progress.forget(`lesson/${id}`);
    changed();
  };
  const hasBegun = course.lessons.some((it) => standing(it).read > 0);
  const forget = element("button", { className: "link", onclick }, "Clear my progress");
  const kept = element("span", { role: "status" });
  const keepAll = async () => {
    kept.textContent = await loadTools()
      .then(({ keepLessons }) => keepLessons(SITE))
      .catch(messageOf);
  };
  const keep = element("button", { className: "link", onclick: keepAll }, "Keep lessons offline");
  const own = section(
    "Your own work",
    "Progress and programs are kept in this browser alone. Start a new program under Projects, in any lesson.",
    element("div", { className: "own" }, ...links, keep, hasBegun ? forget : "", kept),
  );
  return [...parts, own];
}
