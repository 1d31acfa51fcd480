// One lesson or project, open in the page.

import { Scope } from "#wasm/page";

import { type Files, pack, unpack } from "../files.ts";
import { type Host, openEditor, tensixTools } from "../host.ts";
import type { Catalog } from "../lessons.ts";
import { variantIn } from "../link.ts";
import { messageOf, SITE } from "../site.ts";
import type { Tools } from "../tools/index.ts";
import { type Connection, type Heard, type Machine, Pool } from "../workers.ts";
import { loadTools, offered, type Opening } from "./places.ts";
import { progress } from "./progress.ts";
import type { Store, Work } from "./store.ts";

/** Browsers ignore a page that rewrites its address much more often. */
const ADDRESS_PAUSE = 300;

/** A sweep or a second run has a worker of its own, so that stopping it is instant. */
const pool = new Pool(Infinity);

/** A presenter tells the browser's other windows of each step, so that one can show the notes. */
const presentation = new BroadcastChannel("fabricscope-presentation");

export class Desk implements Host {
  readonly site = SITE;
  readonly scope: Scope;
  readonly lesson: string | undefined;
  title: string | undefined;
  /** Whether its lesson has changed since it was opened. */
  isOutdated = false;
  readonly #lessonTitle: string | undefined;
  #place: string;
  #isShared: boolean;
  /** The JSON of each draft that the scope has, so that only another tab's changes are taken up. */
  #drafts = new Map<string, string>();
  #view = "";
  #addressTimer: number | undefined;
  #isAddressDue = false;

  constructor(
    parent: HTMLElement,
    readonly store: Store,
    readonly catalog: Catalog,
    { place, lesson, shared }: Opening,
  ) {
    [this.#place, this.#isShared, this.lesson] = [place, Boolean(shared), lesson?.id];
    this.#lessonTitle = lesson?.title ?? catalog.find(([id]) => id === lesson?.id)?.[1];
    const menu = new Map(offered(catalog, store));
    if (lesson?.title && !shared && place.startsWith("lesson/"))
      menu.set(this.place(), lesson.title);
    this.scope = Scope.page(parent, this, lesson?.bytes, [...menu.keys()], [...menu.values()]);
    presentation.onmessage = ({ data }: MessageEvent<string[]>) => {
      const [at, step = ""] = data;
      if (at === this.#place && !this.#query.has("present") && step !== this.#step)
        this.show(`step=${step}`);
    };
    this.scope.darken(store.isDark);
    try {
      if (shared) {
        this.title = `${(shared.title ?? this.name).slice(0, 100).replace(/ \(shared\)$/, "")} (shared)`;
        this.scope.supply(variantIn(shared.view), shared.files);
      }
    } catch (error) {
      this.scope.free();
      throw error;
    }
    if (store.greeting) this.scope.remark(store.greeting);
    store.greeting = "";
    this.refresh();
  }

  get name(): string {
    return this.title ?? this.#lessonTitle ?? "Project";
  }

  get #query(): URLSearchParams {
    return new URLSearchParams(this.#view);
  }

  get #step(): string {
    return this.#query.get("step") ?? "1";
  }

  /** Opens an address afresh, even if it is the one that is open. */
  go(address: string): void {
    this.isOutdated = true;
    if (address === location.hash) dispatchEvent(new Event("hashchange"));
    else location.hash = address;
  }

  /** If the lesson stored at `place` is this one, it opens anew once the menu has closed. */
  outdate(place: string): void {
    if (place !== this.#place || this.isOutdated) return;
    this.isOutdated = true;
    const reopen = () => {
      if (!location.hash.startsWith(this.place())) return;
      this.go(this.store.read(place)?.taught ? `${this.place()}?${this.#view}` : "");
    };
    document.querySelector(":popover-open")?.addEventListener("toggle", reopen, { once: true });
  }

  /** Takes up what is saved, which another tab may have changed. */
  refresh(): void {
    const work = this.store.read(this.#place);
    // A project that another tab has deleted stays on the screen, and an edit brings it back.
    if (work ?? this.#place.startsWith("lesson/")) {
      this.title = work?.title;
      const drafts = new Map(work?.drafts);
      for (const variant of new Set([...drafts.keys(), ...this.#drafts.keys()])) {
        this.#restore(variant, drafts.get(variant));
      }
    }
    this.scope.label(this.title, this.store.obstacle(this.#place));
    document.title = `${this.name} · Fabricscope`;
  }

  #restore(variant: string, files: Work["drafts"][number][1] | undefined): void {
    const json = JSON.stringify(files ?? null);
    if (json === this.#drafts.get(variant)) return;
    this.#drafts.set(variant, json);
    try {
      this.scope.restore(variant, files && unpack(files));
    } catch (error) {
      // A project has all of its files, and outlives the variant that it began as.
      if (this.title && variant) {
        this.#restore("", files);
        return;
      }
      this.scope.remark(`Some saved work could not be opened. ${messageOf(error)}`);
    }
  }

  /** Without a view, it opens where the reader last edited. */
  show(view: string): void {
    this.#isAddressDue = false;
    const last = this.lesson && this.store.read(this.#place)?.drafts.at(-1)?.[0];
    this.scope.show(view || (last ? `variant=${encodeURIComponent(last)}` : ""), true);
  }

  close(): void {
    clearTimeout(this.#addressTimer);
    presentation.onmessage = null;
    this.scope.free();
  }

  connect(machine: Machine, hear: (message: Heard) => void): Connection {
    return pool.connect(machine, hear);
  }

  place(): string {
    return `#/${this.#place}`;
  }

  moved(view: string): void {
    this.#view = view;
    if (this.#query.has("present")) presentation.postMessage([this.#place, this.#step]);
    this.#isAddressDue = !this.#isShared;
    if (this.#addressTimer === undefined) this.#writeAddress();
  }

  #writeAddress(): void {
    this.#addressTimer = undefined;
    // The reader may be on their way elsewhere.
    if (!this.#isAddressDue || (location.hash.split("?")[0] ?? "") !== this.place()) return;
    this.#isAddressDue = false;
    history.replaceState(null, "", this.place() + (this.#view && `?${this.#view}`));
    this.#addressTimer = window.setTimeout(this.#writeAddress.bind(this), ADDRESS_PAUSE);
  }

  edited(variant: string, files: Files | undefined): void {
    const drafts = this.store.read(this.#place)?.drafts.filter(([name]) => name !== variant) ?? [];
    const packed = files && pack(files);
    if (packed) drafts.push([variant, packed]);
    this.#drafts.set(variant, JSON.stringify(packed ?? null));
    this.save({ drafts });
  }

  save(change: Partial<Work>): void {
    if (this.#isShared) {
      [this.#place, this.#isShared] = [this.store.newPlace(), false];
      history.replaceState(null, "", `${this.place()}?${this.#view}`);
      this.scope.remark("Your edits go to a copy of your own, which is kept under Projects.");
    }
    this.store.write(this.#place, { title: this.title, lesson: this.lesson, ...change });
    this.refresh();
  }

  reached(step: string): void {
    if (this.#isLesson) progress.note(this.#place, "read", step);
  }

  solved(step: string): void {
    if (this.#isLesson) progress.note(this.#place, "solved", step);
  }

  hasSolved(step: string): boolean {
    return progress.at(this.#place).solved.includes(step);
  }

  /** A copy or a link may have changed what its steps ask. */
  get #isLesson(): boolean {
    return this.#place.startsWith("lesson/");
  }

  themed(isDark: boolean | undefined): void {
    this.store.isDark = isDark;
  }

  presents(isPresenting: boolean): void {
    const change = async () =>
      isPresenting ? document.documentElement.requestFullscreen() : document.exitFullscreen();
    // A frame or a phone may not allow it, and the window will do.
    change().catch(() => undefined);
  }

  openEditor = openEditor;
  tensixTools = () => tensixTools(document);

  async tools(): Promise<Tools> {
    const { Tools } = await loadTools();
    return new Tools(this, (files) => {
      Scope.check(files);
    });
  }
}
