// Projects as folders and zips. Both may hold `fabricscope.json`, which the command line ignores.

import { strToU8, unzipSync, zipSync } from "fflate";

import { type Files, plainText } from "../files.ts";
import type { Texts } from "../taught.ts";
import type { Picked } from "./disk.ts";

const FORMAT = 1;
const MANIFEST = "fabricscope.json";
const LAYOUT = "bench.paint";
/** As in `crates/lesson`, which checks it again once the files have been read. */
export const MOST_BYTES = 16 * 2 ** 20;
const TOO_LARGE = "That is too large. A project may have 16 MB in all.";

export interface Project {
  title: string;
  lesson?: string;
  files: Files;
  view: string;
}

interface Manifest {
  format: number;
  title: string;
  lesson?: string;
  /** The files' names, in the order of their tabs. */
  order: string[];
  view: string;
}

const isWaferSource = (path: string) => /\.(w|paint|rc)$/.test(path);
const isTensixSource = (path: string) => /\.(py|cpp|h|hpp|rc)$|(^|\/)host\.toml$/.test(path);
const isData = (path: string) => /\.(bin|npy)$/.test(path);
/** The engine tells a `.npy` by its contents. */
const asLoaded = (path: string) => path.replace(/\.npy$/, ".bin");
const isHidden = (path: string) => /(^|\/)(\.|__MACOSX\/)/.test(path);
export const baseName = (path: string) => path.replace(/.*\//, "");
const total = (files: { size: number }[]) => files.reduce((sum, { size }) => sum + size, 0);

export function writeZip({ files, ...rest }: Project): Uint8Array<ArrayBuffer> {
  const manifest: Manifest = { format: FORMAT, ...rest, order: files.map(([name]) => name) };
  const all: Files = [...files, [MANIFEST, `${JSON.stringify(manifest, null, 2)}\n`]];
  const bytes = all.map(([name, it]) => [name, it instanceof Uint8Array ? it : strToU8(it ?? "")]);
  return zipSync(Object.fromEntries(bytes) as Record<string, Uint8Array>);
}

export function zipTexts(texts: Texts): Uint8Array<ArrayBuffer> {
  return zipSync(Object.fromEntries(texts.map(([path, text]) => [path, strToU8(text)])));
}

/** Lists a zip as a folder of its name. Nothing is inflated until it is read. */
async function openZip(zip: Picked): Promise<Picked[]> {
  if (zip.size > 2 * MOST_BYTES) throw new Error(TOO_LARGE);
  const [bytes, listed] = [await zip.read(), [] as Picked[]];
  const unzip = (filter: (entry: { name: string; originalSize: number }) => boolean) => {
    try {
      return unzipSync(bytes, { filter });
    } catch {
      throw new Error(`\`${zip.path}\` is damaged, or is not a zip.`);
    }
  };
  unzip(({ name, originalSize: size }) => {
    const read = () => Promise.resolve(unzip((it) => it.name === name)[name] ?? new Uint8Array());
    const path = `${zip.path.slice(0, -".zip".length)}/${name.replaceAll("\\", "/").replace(/^\.\//, "")}`;
    if (!path.endsWith("/")) listed.push({ path, size, read });
    return false;
  });
  return listed;
}

/**
 * With each zip or image among them opened, and without hidden files. A folder in which `make` has
 * run stands for its first image, since only that has the run's data.
 */
export async function unpacked(picked: Picked[]): Promise<Picked[]> {
  const paths = picked.map(({ path }) => path).sort();
  const made = paths.find((path) => /^[^/]*\/test-[^/]*\/bench\.img$/.test(path));
  const image = picked.find(({ path }) => path === made);
  if (image) return openZip(image);
  const opened = picked.map(async (it) =>
    /^[^/]*\.(zip|img|obj)$/i.test(it.path) ? openZip(it) : [it],
  );
  return (await Promise.all(opened)).flat().filter(({ path }) => !isHidden(path));
}

/** The folder of the outermost file of this name, if one came in a folder. */
export function rootOf(files: Picked[], name: string): string | undefined {
  const folders = files.filter(({ path }) => path.endsWith(`/${name}`));
  const roots = folders.map(({ path }) => path.slice(0, -name.length));
  const outermost = roots.filter((root) => !roots.some((it) => it !== root && root.startsWith(it)));
  const kind = name === "lesson.toml" ? "lessons" : "projects";
  if (outermost.length > 1) throw new Error(`That holds several ${kind}. Open one at a time.`);
  return outermost[0];
}

/** A project for the Tensix chip lies around its `host.toml`, or else around its script. */
function tensixRoot(files: Picked[]): string | undefined {
  const script = files.find(({ path }) => path.endsWith(".py"));
  if (!files.some(({ path }) => path.endsWith(".cpp"))) return undefined;
  return rootOf(files, "host.toml") ?? (script && rootOf(files, baseName(script.path)));
}

export function decoded(path: string, bytes: Uint8Array): string {
  try {
    return plainText(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    throw new Error(`\`${baseName(path)}\` is not text in UTF-8.`);
  }
}

const text = async (file: Picked) => decoded(file.path, await file.read());

async function readManifest(file: Picked | undefined): Promise<Partial<Manifest>> {
  if (!file || file.size > 2 ** 20) return {};
  let manifest: Manifest;
  try {
    const { format, title, lesson, order, view } = JSON.parse(await text(file)) as Manifest;
    manifest = {
      format,
      title: title.slice(0, 100),
      lesson: lesson?.trim(),
      order: order.map(String),
      view: view.trim(),
    };
  } catch {
    throw new Error(`\`${MANIFEST}\` is damaged. Remove it, and the rest will open.`);
  }
  if (manifest.format > FORMAT) throw new Error("This project comes from a newer Fabricscope.");
  return manifest;
}

export async function readProject(
  all: Picked[],
): Promise<{ project: Project; isWhole: boolean; remark: string }> {
  const waferRoot = rootOf(all, LAYOUT);
  const root = waferRoot ?? tensixRoot(all);
  // A wafer's folder may hold a script of its own, which is no part of its program.
  const isSource = (path: string) =>
    isWaferSource(path) || (waferRoot === undefined && isTensixSource(path));
  const nameOf = ({ path }: Picked): string | undefined => {
    if (root === undefined) {
      const name = baseName(path);
      return isSource(name) ? name : isData(name) ? `load/${asLoaded(name)}` : undefined;
    }
    const name = path.startsWith(root) ? path.slice(root.length) : "";
    return isSource(name) || (name.startsWith("load/") && isData(name))
      ? asLoaded(name)
      : undefined;
  };
  const manifestFile = all.find(({ path }) => path === `${root ?? "/"}${MANIFEST}`);
  const taken = all.filter(nameOf);
  const left = all
    .filter((it) => !nameOf(it) && it !== manifestFile)
    .map((it) => baseName(it.path));
  const kinds =
    "Sources end in `.w`, `.paint`, `.rc`, `.cpp`, `.h` or `.py`, and data in `.bin` or `.npy`.";
  if (taken.length === 0) throw new Error(`There is nothing in that to open. ${kinds}`);
  if (total(taken) > MOST_BYTES || taken.length > 1000) throw new Error(TOO_LARGE);

  const { title, lesson, order = [], view = "" } = await readManifest(manifestFile);
  const files: Files = [];
  for (const file of taken) {
    files.push([nameOf(file) ?? "", await (isSource(file.path) ? text(file) : file.read())]);
  }
  const rank = (name: string) => (order.includes(name) ? order.indexOf(name) : order.length);
  files.sort(([a], [b]) => rank(a) - rank(b) || a.localeCompare(b));
  const more = left.length > 3 ? ` and ${String(left.length - 3)} more` : "";
  return {
    project: { title: title ?? baseName(root?.slice(0, -1) ?? ""), lesson, files, view },
    isWhole: root !== undefined,
    remark: left.length > 0 ? ` Left out \`${left.slice(0, 3).join("`, `")}\`${more}.` : "",
  };
}
