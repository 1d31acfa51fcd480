// The course as the build describes it, and how the reader stands with each lesson.

import { siteData } from "../lessons.ts";
import { progress } from "../page/progress.ts";

export interface Card {
  id: string;
  title: string;
  part: "main" | "topic" | "class";
  chapter: string;
  summary: string;
  needs: string[];
  /** Their titles. An exercise is a step too. */
  steps: string[];
  exercises: string[];
}

export interface Course {
  lessons: Card[];
  /** The attributes of the front page's demo, and its caption. */
  demo: Record<string, string>;
}

export const fetchCourse = siteData<Course>("on-demand/course.json");

export interface Standing {
  read: number;
  solved: number;
  isDone: boolean;
  /** When the lesson was last open, or 0. */
  when: number;
  /** Opens it where the reader left off. */
  address: string;
}

export function standing({ id, steps, exercises }: Card): Standing {
  const kept = progress.at(`lesson/${id}`);
  const read = steps.filter((it) => kept.read.includes(it)).length;
  const solved = exercises.filter((it) => kept.solved.includes(it)).length;
  const isDone = read === steps.length && solved === exercises.length;
  const step = isDone ? 0 : steps.indexOf(kept.read.at(-1) ?? "");
  const address = `#/lesson/${id}${step > 0 ? `?step=${String(step + 1)}` : ""}`;
  return { read, solved, isDone, when: kept.when, address };
}

/** The lesson that was open last, or if that has been read through, the next that the reader is ready for. */
export function upNext({ lessons }: Course): Card | undefined {
  const taught = lessons.filter(({ part }) => part !== "class");
  const last = taught.reduce((a, b) => (standing(b).when > standing(a).when ? b : a));
  const from = taught.indexOf(last) + Number(standing(last).read === last.steps.length);
  const unread = taught.filter((it) => standing(it).read < it.steps.length).map(({ id }) => id);
  const isReady = (card: Card) => card === last || !card.needs.some((id) => unread.includes(id));
  return [...taught.slice(from), ...taught].find((it) => !standing(it).isDone && isReady(it));
}
