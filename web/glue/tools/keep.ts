// Keeps every lesson for use offline. The service worker stores whatever is fetched.

import { fetchFile } from "../site.ts";

/** Gives a sentence on how it went. Python is kept once a script has been run. */
export async function keepLessons(site: URL): Promise<string> {
  if (!("serviceWorker" in navigator && navigator.serviceWorker.controller))
    return "Nothing can be kept yet. Try again in a moment, over HTTPS and not in a private window.";
  const get = (path: string) => fetchFile(new URL(path, site));
  const paths = (await (await get("on-demand/files.json")).json()) as string[];
  await Promise.all(paths.filter((path) => /^lessons\/|tensix/.test(path)).map(get));
  return "Every lesson now works offline.";
}
