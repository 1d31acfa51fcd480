// A teacher's own lessons, as they are stored and named.

import type { PackedFiles } from "./files.ts";

/** `web/src/views/menus/class.rs` has this and the trappings too. */
export interface Words {
  title: string;
  note: string;
  answer: string;
  plays: boolean;
}

export interface Trappings {
  parameters: { name: string; meaning: string; min: number; max: number }[];
  scenery: string[];
  margins: [symbol: string, width: number][];
  highlight: { file: string; from: string; to?: string }[];
}

export interface Moment extends Words, Trappings {
  /** Names its variant. It stays as the moments move, so that edits stay with their program. */
  program: string;
  view: string;
}

export interface Class {
  title: string;
  moments: Moment[];
  /** Moments with the same sources share one. */
  programs: [name: string, files: PackedFiles][];
}

export type Texts = [path: string, text: string][];

/** A class, or a lesson folder that was dropped or picked. */
export type Taught = Class | { title: string; folder: Texts };

/** It comes with the line at fault and a hint, each on a line of its own. */
export const MISTAKE = "LessonMistake";

/** The ids of the site's lessons have neither a slash nor a colon. */
export const isUrl = (id: string) => id.includes("/");
export const isStored = (id: string) => /^(own|class):[^/]*$/.test(id);
export const isBuiltIn = (id: string) => !isUrl(id) && !isStored(id);
