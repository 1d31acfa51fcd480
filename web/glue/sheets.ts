// Style sheets that come after the page, or that a shadow root needs.

import { fetchFile, SITE } from "./site.ts";

/** Joins files of the site into one. */
export async function fetchSheet(...names: string[]): Promise<CSSStyleSheet> {
  const read = async (name: string) => (await fetchFile(new URL(name, SITE))).text();
  return new CSSStyleSheet().replace((await Promise.all(names.map(read))).join(""));
}

export function adopt(root: DocumentOrShadowRoot | null, sheet: CSSStyleSheet): void {
  if (root && !root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
}
