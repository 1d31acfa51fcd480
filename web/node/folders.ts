import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

/** The files in a folder and below it, in order and with `/` in their names. None is hidden. */
export function filesIn(folder: string): string[] {
  const names = readdirSync(folder).filter((name) => !name.startsWith("."));
  return names.sort().flatMap((name) => {
    const path = join(folder, name);
    const entry = statSync(path, { throwIfNoEntry: false });
    if (entry?.isDirectory()) return filesIn(path).map((inner) => `${name}/${inner}`);
    return entry?.isFile() ? [name] : [];
  });
}
