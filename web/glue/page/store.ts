// The reader's work in `localStorage`, which can be written as a tab closes and tells other tabs.
// What cannot be stored is kept for as long as the tab is open.

import type { PackedFiles } from "../files.ts";
import type { Taught } from "../taught.ts";

const FORMAT = 1;
const PREFIX = "fabricscope-work:";
const THEME = "fabricscope-theme";

/** All that is saved at one place: `lesson/ID` or `project/ID`. */
export interface Work {
  format: number;
  /** Only a project has one. */
  title?: string;
  /** The lesson that a project began as, if any. */
  lesson?: string;
  /** The lesson itself, if it is a teacher's own. */
  taught?: Taught;
  /** Whole programs, by their variants' names. The last is the one that was edited last. */
  drafts: [variant: string, files: PackedFiles][];
  /** In milliseconds since 1970. */
  saved: number;
}

const LASTS = "so edits last only while this tab is open.";
const BLOCKED = `This browser blocks storage, ${LASTS}`;
const FULL = `This browser’s storage is full, ${LASTS}`;
const FOREIGN = `The work saved here is damaged or comes from a newer Fabricscope. It is left alone, ${LASTS}`;

/** Throws where storage is blocked. */
function stored(place: string): Work | "foreign" | undefined {
  const json = localStorage.getItem(PREFIX + place);
  try {
    const work = JSON.parse(json ?? "null") as Work | null;
    if (work === null) return undefined;
    return work.format === FORMAT && work.drafts.every(Array.isArray) ? work : "foreign";
  } catch {
    return "foreign";
  }
}

export function attempt<T>(act: () => T): T | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}

export class Store {
  readonly #unsaved = new Map<string, Work>();
  /** What to tell the reader in the next place that is opened. */
  greeting = "";

  get hasUnsaved(): boolean {
    return this.#unsaved.size > 0;
  }

  read(place: string): Work | undefined {
    const work = this.#unsaved.get(place) ?? attempt(() => stored(place));
    return work === "foreign" ? undefined : work;
  }

  /** What keeps the work at a place from being saved, if anything does. */
  obstacle(place: string): string | undefined {
    const state = attempt(() => stored(place) ?? "none");
    if (state === undefined) return BLOCKED;
    return state === "foreign" ? FOREIGN : this.#unsaved.has(place) ? FULL : undefined;
  }

  /** Changes only what it is given, since another tab may have changed the rest. */
  write(place: string, change: Partial<Work>): void {
    const work = { drafts: [], ...this.read(place), ...change, format: FORMAT, saved: Date.now() };
    if (work.drafts.length > 0 || work.title || work.taught) this.#unsaved.set(place, work);
    else this.#unsaved.delete(place);
    attempt(() => {
      if (stored(place) === "foreign") return;
      if (this.#unsaved.has(place)) localStorage.setItem(PREFIX + place, JSON.stringify(work));
      else localStorage.removeItem(PREFIX + place);
      this.#unsaved.delete(place);
    });
  }

  places(): string[] {
    const keys = attempt(() => Object.keys(localStorage))?.filter((key) => key.startsWith(PREFIX));
    const places = keys?.map((key) => key.slice(PREFIX.length)) ?? [];
    return [...new Set([...places, ...this.#unsaved.keys()])];
  }

  newPlace(prefix = "project/"): string {
    return prefix + crypto.getRandomValues(new BigUint64Array(1)).join().slice(-12);
  }

  #isDark = attempt(() => ({ dark: true, light: false })[localStorage.getItem(THEME) ?? ""]);

  /** Absent while the theme follows the system's. */
  get isDark(): boolean | undefined {
    return this.#isDark;
  }

  set isDark(isDark: boolean | undefined) {
    this.#isDark = isDark;
    attempt(() => {
      if (isDark === undefined) localStorage.removeItem(THEME);
      else localStorage.setItem(THEME, isDark ? "dark" : "light");
    });
  }
}
