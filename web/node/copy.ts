import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { filesIn } from "./folders.ts";
import { SITE_FOLDER } from "./installed.ts";

/** The site's list of its own files, by which an earlier copy is known. */
const LIST = "on-demand/files.json";

/** Writes only what differs, since a generator that watches the folder builds again at each write. */
export function copySite(folder: string): void {
  mkdirSync(folder, { recursive: true });
  const [present, wanted] = [filesIn(folder), filesIn(SITE_FOLDER)];
  if (present.includes(LIST)) {
    const earlier = JSON.parse(readFileSync(join(folder, LIST), "utf8")) as string[];
    const outdated = present.filter((name) => earlier.includes(name) && !wanted.includes(name));
    for (const name of outdated) rmSync(join(folder, name));
  } else if (present.length > 0) {
    throw new Error(`${folder} holds other files; the site needs a folder of its own`);
  }
  // The list goes first, so that a copy which was cut short can be finished.
  for (const name of new Set([LIST, ...wanted])) {
    const [bytes, path] = [readFileSync(join(SITE_FOLDER, name)), join(folder, name)];
    if (existsSync(path) && bytes.equals(readFileSync(path))) continue;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, bytes);
  }
}
