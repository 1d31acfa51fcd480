// The package's other files, as seen from the bundled program in `target/npm/`.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import type * as Engine from "../glue/engine.ts";

const SITE = new URL("../../dist/", import.meta.url);

export const SITE_FOLDER = fileURLToPath(SITE);

export function loadEngine(): Promise<typeof Engine> {
  return import(new URL("engine.js", SITE).href) as Promise<typeof Engine>;
}

export function version(): string {
  return (readJson("../../package.json") as { version: string }).version;
}

/** For each step of a lesson, the attributes that choose its run. */
export function stepsOf(lesson: string): Record<string, string>[] {
  const lessons = readJson("steps.json") as Record<string, Record<string, string>[]>;
  return new Map(Object.entries(lessons)).get(lesson) ?? [];
}

function readJson(path: string): unknown {
  return JSON.parse(readFileSync(new URL(path, import.meta.url), "utf8"));
}
