// Reads a teacher's lesson from wherever it lies, with the parser that builds the site's own.

import init, { listedFiles, readLesson } from "#wasm/reader";

import type { Store } from "../page/store.ts";
import { fetchFile, gauge, messageOf } from "../site.ts";
import { isUrl, MISTAKE, type Taught, type Texts } from "../taught.ts";
import { decoded, MOST_BYTES } from "./archive.ts";
import { classFolder } from "./class-folder.ts";

export const MANIFEST = "lesson.toml";
const MOST_FILES = 2000;
const TOO_LARGE = "That is too large. A lesson may have 2,000 files, and 16 MB in all.";
/** In milliseconds, for all of a lesson's files. */
const PATIENCE = 60_000;

export interface Read {
  title: string;
  bytes: Uint8Array;
}

/** Gives nothing for a file that is not there. The parser then names the line that lists it. */
type Source = (path: string) => Promise<Uint8Array | undefined>;

let isLoaded = false;

async function parsing<T>(site: URL, parse: () => T): Promise<T> {
  if (!isLoaded) await init({ module_or_path: await fetchFile(new URL("reader.wasm", site)) });
  isLoaded = true;
  try {
    return parse();
  } catch (error) {
    throw Object.assign(new Error(messageOf(error)), { name: MISTAKE });
  }
}

/** The manifest and the files that it lists. */
export async function gather(site: URL, source: Source): Promise<Texts> {
  let size = 0;
  const read = async (path: string): Promise<Texts> => {
    const bytes = await source(path);
    if ((size += bytes?.length ?? 0) > MOST_BYTES) throw new Error(TOO_LARGE);
    return bytes ? [[path, decoded(path, bytes)]] : [];
  };
  const manifest = await read(MANIFEST);
  const paths = await parsing(site, () => listedFiles(manifest[0]?.[1] ?? ""));
  if (paths.length > MOST_FILES) throw new Error(TOO_LARGE);
  return [...manifest, ...(await Promise.all(paths.map(read))).flat()];
}

export function parse(site: URL, folder: Texts): Promise<Read> {
  const [names, texts] = [folder.map(([name]) => name), folder.map(([, text]) => text)];
  return parsing(site, () => {
    const { title, bytes } = readLesson("lesson", names, texts);
    return { title, bytes };
  });
}

/** A lesson by its URL or its id in the store, if it is either. */
export async function parseOwn(site: URL, store: Store, id: string): Promise<Read | undefined> {
  if (isUrl(id)) return parseUrl(site, id);
  const taught = store.read(`lesson/${id}`)?.taught;
  return taught && parseStored(site, taught);
}

export function parseStored(site: URL, taught: Taught): Promise<Read> {
  return parse(site, "folder" in taught ? taught.folder : classFolder(taught));
}

/** Takes the address of a lesson's folder, or of one of its two files. */
export function folderUrl(address: string): URL {
  const folder = `${address.replace(/[?#].*/, "").replace(/\/(lesson\.(toml|md))?$/, "")}/`;
  const url = URL.canParse(folder, location.href) ? new URL(folder, location.href) : undefined;
  if (url && /^https?:$/.test(url.protocol)) return url;
  throw new Error("A lesson’s URL begins with https://, or is a path on this site.");
}

export async function parseUrl(site: URL, address: string): Promise<Read> {
  const [folder, signal] = [folderUrl(address), AbortSignal.timeout(PATIENCE)];
  const counted = gauge(MOST_BYTES, TOO_LARGE);
  const source: Source = async (path) => {
    const url = new URL(path.split("/").map(encodeURIComponent).join("/"), folder);
    // Its author expects a reload to show their last change.
    const fetching = fetchFile(url, { signal, credentials: "omit", cache: "no-cache" });
    const response = await (path === MANIFEST ? fetching : fetching.catch(() => undefined));
    // Some hosts answer every address with their front page.
    if (response?.headers.get("Content-Type")?.includes("html"))
      throw new Error(`${url.href} is a web page. The lesson’s files must be served as they are.`);
    return response?.body ? counted(response.body) : undefined;
  };
  return parse(site, await gather(site, source));
}
