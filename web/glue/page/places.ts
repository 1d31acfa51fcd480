// What an address names.

import { type Catalog, fetchLesson, fetchTemplates } from "../lessons.ts";
import { readState, type Shared } from "../link.ts";
import { loadScript, SITE } from "../site.ts";
import { isBuiltIn } from "../taught.ts";
import type { Store, Work } from "./store.ts";

export const SANDBOX = "project/sandbox";

export interface Opening {
  /** What follows `#/` in the address. */
  place: string;
  /** Absent for a project that stands alone. Only the site's own are in its catalog. */
  lesson?: { id: string; bytes: Uint8Array; title?: string };
  /** A link's content, which becomes a new project at the first edit. */
  shared?: Shared;
}

export const loadTools = () => loadScript<typeof import("../tools/index.ts")>("on-demand/tools.js");

async function lessonNamed(id: string, store: Store): Promise<Opening["lesson"]> {
  if (isBuiltIn(id)) {
    const bytes = await fetchLesson(id);
    return bytes && { id, bytes };
  }
  const own = await (await loadTools()).parseOwn(SITE, store, id);
  return own && { id, ...own };
}

export async function find(place: string, store: Store): Promise<Opening> {
  if (place === SANDBOX && !store.read(place)) {
    const template = (await fetchTemplates(SITE)).find(({ id }) => id.endsWith("sandbox"));
    if (template) store.write(place, { title: template.title, drafts: [["", template.files]] });
  }
  const [, kind, name = ""] = /^(lesson|project|share)\/(.*)/.exec(place) ?? [];
  const shared = kind === "share" ? await readState(name) : undefined;
  const saved = kind === "project" ? store.read(place) : undefined;
  if (kind === "project" && !saved) {
    const elsewhere = "This project is not saved in this browser. To pass one on, use Share.";
    throw new Error(store.obstacle(place) ?? elsewhere);
  }
  const id = kind === "lesson" ? name : (shared ?? saved)?.lesson;
  // A project has all of its files, so it can do without its lesson.
  const lesson =
    id === undefined
      ? undefined
      : await lessonNamed(id, store).catch((error: unknown) => {
          if (!saved || isBuiltIn(id)) throw error;
          return undefined;
        });
  if (lesson ?? saved ?? (shared && id === undefined)) return { place, shared, lesson };
  throw new Error(
    `There is no lesson ${shared ? "here that this link builds on" : "at this address"}.`,
  );
}

export type Link = [address: string, title: string];

function titled(store: Store, titleOf: (work: Work) => string | undefined): Link[] {
  return store.places().flatMap((place): Link[] => {
    const work = store.read(place);
    const title = work && titleOf(work);
    return title === undefined || place === SANDBOX ? [] : [[`#/${place}`, title]];
  });
}

export const sandbox = (store: Store): Link => [
  `#/${SANDBOX}`,
  store.read(SANDBOX)?.title ?? "Sandbox",
];

/** The reader's projects, classes and lessons. */
export const ownWork = (store: Store) => titled(store, (it) => it.title ?? it.taught?.title);

/** The lessons that a menu offers. */
export function offered(catalog: Catalog, store: Store): Link[] {
  const builtIn = catalog.map(([id, title]): Link => [`#/lesson/${id}`, title]);
  return [...builtIn, sandbox(store), ...titled(store, (it) => it.taught?.title)];
}
