// The site's lessons and templates, as the build encoded them.

import { fetchFile, once, SITE } from "./site.ts";

export type Catalog = [id: string, title: string][];

/** One of the site's files, fetched when it is first wanted. */
export function siteData<Shape>(path: string): () => Promise<Shape> {
  return once(async () => (await (await fetchFile(new URL(path, SITE))).json()) as Shape);
}

export const fetchCatalog = siteData<Catalog>("lessons.json");

const fetched = new Map<string, () => Promise<Uint8Array>>();

/** Gives nothing if there is no such lesson. */
export async function fetchLesson(id: string): Promise<Uint8Array | undefined> {
  if (!(await fetchCatalog()).some(([known]) => known === id)) return undefined;
  const url = new URL(`lessons/${id}.bin`, SITE);
  const get =
    fetched.get(id) ?? once(async () => new Uint8Array(await (await fetchFile(url)).arrayBuffer()));
  fetched.set(id, get);
  return get();
}

export interface Template {
  id: string;
  title: string;
  about: string;
  files: [name: string, text: string][];
}

export async function fetchTemplates(site: URL): Promise<Template[]> {
  return (await (await fetchFile(new URL("on-demand/templates.json", site))).json()) as Template[];
}
