// What the menus ask for. It is fetched when one is first opened.

import { changes, type Files, pack } from "../files.ts";
import { fetchTemplates } from "../lessons.ts";
import { type Shared, variantIn, writeState } from "../link.ts";
import type { Desk } from "../page/desk.ts";
import { showMistake } from "../page/notices.ts";
import { isBuiltIn, isStored, isUrl, MISTAKE } from "../taught.ts";
import {
  baseName,
  MOST_BYTES,
  type Project,
  readProject,
  rootOf,
  unpacked,
  writeZip,
} from "./archive.ts";
import { ClassTools } from "./class.ts";
import { chooseFiles, download, fileName, type Picked, walk } from "./disk.ts";
import { folderUrl, gather, MANIFEST, parse, parseOwn, parseUrl } from "./reader.ts";
import { CARRIED, type Embedding, element, frame, standalone } from "./snippets.ts";

export { keepLessons } from "./keep.ts";
export { parseOwn } from "./reader.ts";

type Listed = [id: string, title: string, about: string];

export class Tools {
  /** `check` throws if files could not be a project. */
  constructor(
    private readonly desk: Desk,
    private readonly check: (files: Files) => void,
  ) {}

  get class(): ClassTools {
    return new ClassTools(this.desk);
  }

  /** A program leaves its lesson behind, unless whoever gets it can have the lesson too. */
  #project(canTravel = isBuiltIn): Project {
    const { scope, lesson, name: title } = this.desk;
    const files = scope.files(false) as Files;
    if (lesson !== undefined && !canTravel(lesson))
      return { title, files, view: scope.detachedView() };
    return { title, lesson, files, view: scope.view() };
  }

  #shared(canTravel = isBuiltIn): Shared {
    const { lesson, title, files, view } = this.#project(canTravel);
    if (lesson === undefined) return { title, files, view };
    const changed = changes(this.desk.scope.files(true) as Files, files);
    return { lesson, title: this.desk.title, files: changed, view };
  }

  #embedding(panes: string, flags: string): Embedding {
    return { site: this.desk.site, name: this.desk.name, shared: this.#shared(), panes, flags };
  }

  async link(): Promise<string> {
    const state = await writeState(this.#shared((id) => isBuiltIn(id) || isUrl(id)));
    return new URL(`index.html#/share/${state}`, this.desk.site).href;
  }

  async snippet(isFrame: boolean, panes: string, flags: string): Promise<string> {
    const embedding = this.#embedding(panes, flags);
    if (isFrame) return frame(embedding);
    const script = new URL("embed.js", this.desk.site).href;
    return `<script type="module" src="${script}"></script>\n${await element(embedding)}`;
  }

  async copy(text: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      throw new Error("The browser does not let this page copy. Select the text and copy it.");
    }
  }

  async saveHtml(panes: string, flags: string): Promise<void> {
    const isTensix = this.#project().files.some(([name]) => name.endsWith(".cpp"));
    const embedding = this.#embedding(panes, flags);
    const { site, store, name, lesson = "" } = this.desk;
    const own = panes.includes("guide") ? await parseOwn(site, store, lesson) : undefined;
    if (own) embedding.shared = { ...this.#shared(() => true), lesson: CARRIED };
    download(`${fileName(name)}.html`, await standalone(embedding, isTensix, own?.bytes));
  }

  saveZip(): Promise<void> {
    download(`${fileName(this.desk.name)}.zip`, writeZip(this.#project()));
    return Promise.resolve();
  }

  async pick(isFolder: boolean): Promise<void> {
    await this.#take(await chooseFiles(isFolder));
  }

  async takeDrop(dropped: (FileSystemEntry | File)[]): Promise<void> {
    await this.#take(await walk(dropped));
  }

  async openUrl(address: string): Promise<void> {
    await reporting(async () => {
      // A mistake is found before the open lesson is left for it.
      await parseUrl(this.desk.site, address);
      this.desk.go(`#/lesson/${folderUrl(address).href}`);
    });
  }

  /** A folder or a zip opens as a lesson or a new project. Other files join the open one. */
  async #take(picked: Picked[]): Promise<void> {
    if (picked.length === 0) return;
    const all = await unpacked(picked);
    const lessonRoot = rootOf(all, MANIFEST);
    if (lessonRoot === undefined) {
      const { project, isWhole, remark } = await readProject(all);
      if (isWhole) this.#open(project, remark);
      else this.desk.scope.add(project.files, remark);
    } else {
      await reporting(() => this.#openLesson(all, lessonRoot));
    }
    document.querySelector<HTMLElement>(":popover-open")?.hidePopover();
  }

  /** It takes the place of an earlier folder of its name, so that its author can try each change. */
  async #openLesson(all: Picked[], root: string): Promise<void> {
    const { site, store } = this.desk;
    const folder = await gather(site, async (path) => {
      const file = all.find((it) => it.path === root + path);
      if (file && file.size > MOST_BYTES) throw new Error(`\`${path}\` is too large.`);
      return file?.read();
    });
    const { title } = await parse(site, folder);
    const place = `lesson/own:${encodeURIComponent(baseName(root.slice(0, -1)))}`;
    store.write(place, { taught: { title, folder } });
    this.desk.go(this.desk.place() === `#/${place}` ? location.hash : `#/${place}?step=1`);
  }

  #open({ title, lesson, files, view }: Project, remark = ""): void {
    this.check(files);
    const { store } = this.desk;
    const titles = store.places().map((place) => store.read(place)?.title);
    let free = title;
    for (let number = 2; titles.includes(free); number++) free = `${title} ${String(number)}`;
    const place = store.newPlace();
    store.write(place, { title: free, lesson, drafts: [[variantIn(view), pack(files)]] });
    store.greeting = remark.trim();
    location.hash = `#/${place}${view && `?${view}`}`;
  }

  projects(): Promise<Listed[]> {
    const { store, catalog } = this.desk;
    const all = store.places().flatMap((place) => {
      const work = store.read(place);
      return work ? [{ place, ...work }] : [];
    });
    const day = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
    const listed = all
      .toSorted((a, b) => b.saved - a.saved)
      .map(({ place, title, lesson, taught, saved }): Listed => {
        const edits = `Edits to ${catalog.find(([id]) => id === lesson)?.[1] ?? lesson ?? place}`;
        return [
          `#/${place}`,
          title ?? taught?.title ?? edits,
          store.obstacle(place) ? "not saved" : day.format(saved),
        ];
      });
    return Promise.resolve(listed);
  }

  async templates(): Promise<Listed[]> {
    return (await fetchTemplates(this.desk.site)).map(({ id, title, about }) => [id, title, about]);
  }

  /** Without a template, it copies the program on the screen. */
  async create(id: string | undefined): Promise<void> {
    const template = id && (await fetchTemplates(this.desk.site)).find((it) => it.id === id);
    if (template) this.#open({ ...template, view: "" });
    else this.#open({ ...this.#project(), title: `Copy of ${this.desk.name}` });
  }

  rename(title: string): Promise<void> {
    if (title) {
      this.desk.title = title;
      this.desk.edited(variantIn(this.desk.scope.view()), this.desk.scope.files(false) as Files);
    }
    return Promise.resolve();
  }

  discard(address: string): Promise<void> {
    const { store, title, lesson = "" } = this.desk;
    const place = address.slice("#/".length);
    store.write(place, { title: undefined, taught: undefined, drafts: [] });
    if (address === this.desk.place() && (title ?? isStored(lesson))) location.hash = "";
    else this.desk.refresh();
    return Promise.resolve();
  }
}

/** A mistake in a lesson takes several lines, which a menu has no room for. */
async function reporting(open: () => Promise<void>): Promise<void> {
  try {
    await open();
  } catch (error) {
    if (!(error instanceof Error && error.name === MISTAKE)) throw error;
    showMistake(error.message);
  }
}
