// What the menus ask for. It is fetched when one is first opened.

import { changes, type Files, pack } from "../files.ts";
import { type Shared, variantIn, writeState } from "../link.ts";
import type { Desk } from "../page/desk.ts";
import { fetchFile } from "../site.ts";
import { type Project, readProject, writeZip } from "./archive.ts";
import { chooseFiles, download, fileName, type Picked, walk } from "./disk.ts";
import { type Embedding, element, frame, standalone } from "./snippets.ts";

type Listed = [id: string, title: string, about: string];

interface Template {
  id: string;
  title: string;
  about: string;
  files: [name: string, text: string][];
}

export class Tools {
  /** `check` throws if files could not be a project. */
  constructor(
    private readonly desk: Desk,
    private readonly check: (files: Files) => void,
  ) {}

  #shared(): Shared {
    const { scope, lesson, title } = this.desk;
    const files = changes(scope.files(true) as Files, scope.files(false) as Files);
    return { lesson, title, files, view: scope.view() };
  }

  #project(): Project {
    const { scope, lesson, name } = this.desk;
    return { title: name, lesson, files: scope.files(false) as Files, view: scope.view() };
  }

  #embedding(panes: string, flags: string): Embedding {
    return { site: this.desk.site, name: this.desk.name, shared: this.#shared(), panes, flags };
  }

  async link(): Promise<string> {
    return new URL(`index.html#/share/${await writeState(this.#shared())}`, this.desk.site).href;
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
    download(`${fileName(this.desk.name)}.html`, await standalone(this.#embedding(panes, flags)));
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

  /** A folder or a zip with a layout becomes a new project. Other files join the open one. */
  async #take(picked: Picked[]): Promise<void> {
    if (picked.length === 0) return;
    const { project, isWhole, remark } = await readProject(picked);
    if (isWhole) this.#open(project, remark);
    else this.desk.scope.add(project.files, remark);
    document.querySelector<HTMLElement>(":popover-open")?.hidePopover();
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
      .map(({ place, title, lesson, saved }): Listed => {
        const edits = `Edits to ${catalog.find(([id]) => id === lesson)?.[1] ?? place}`;
        return [
          `#/${place}`,
          title ?? edits,
          store.obstacle(place) ? "not saved" : day.format(saved),
        ];
      });
    return Promise.resolve(listed);
  }

  async #templates(): Promise<Template[]> {
    const response = await fetchFile(new URL("on-demand/templates.json", this.desk.site));
    return (await response.json()) as Template[];
  }

  async templates(): Promise<Listed[]> {
    return (await this.#templates()).map(({ id, title, about }) => [id, title, about]);
  }

  /** Without a template, it copies the program on the screen. */
  async create(id: string | undefined): Promise<void> {
    const template = id && (await this.#templates()).find((it) => it.id === id);
    if (template) this.#open({ ...template, view: "" });
    else this.#open({ ...this.#project(), title: `Copy of ${this.desk.name}` });
  }

  rename(title: string): Promise<void> {
    if (title) {
      this.desk.title = title;
      this.desk.edited(variantIn(this.desk.scope.view()), this.#project().files);
    }
    return Promise.resolve();
  }

  discard(address: string): Promise<void> {
    this.desk.store.write(address.slice("#/".length), { title: undefined, drafts: [] });
    if (address === this.desk.place() && this.desk.title) location.hash = "";
    else this.desk.refresh();
    return Promise.resolve();
  }
}
