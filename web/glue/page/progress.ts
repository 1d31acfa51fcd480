// How far the reader has come in each lesson. Where storage is blocked, it lasts as long as the tab.

import { attempt } from "./store.ts";

const FORMAT = 1;
const PREFIX = "fabricscope-progress:";

/** Steps go by their titles. */
export interface Progress {
  format: number;
  /** The last is the one that was open last. */
  read: string[];
  solved: string[];
  /** In milliseconds since 1970. */
  when: number;
}

const unsaved = new Map<string, Progress>();

function stored(place: string): Partial<Progress> | undefined {
  return attempt(() => JSON.parse(localStorage.getItem(PREFIX + place) ?? "") as Partial<Progress>);
}

export const progress = {
  at(place: string): Progress {
    const { format, read, solved, when = 0 } = unsaved.get(place) ?? stored(place) ?? {};
    return format === FORMAT && Array.isArray(read) && Array.isArray(solved)
      ? { format, read, solved, when }
      : { format: FORMAT, read: [], solved: [], when: 0 };
  },

  note(place: string, deed: "read" | "solved", step: string): void {
    const now = { ...this.at(place), when: Date.now() };
    now[deed] = [...now[deed].filter((it) => it !== step), step];
    unsaved.set(place, now);
    // What a newer version has stored is left alone.
    if ((stored(place)?.format ?? FORMAT) > FORMAT) return;
    attempt(() => {
      localStorage.setItem(PREFIX + place, JSON.stringify(now));
      unsaved.delete(place);
    });
  },

  forget(place: string): void {
    unsaved.delete(place);
    attempt(() => {
      localStorage.removeItem(PREFIX + place);
    });
  },
};
