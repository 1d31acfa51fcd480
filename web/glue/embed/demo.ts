// One element's demo, from the moment that it has all it needs.

import { Scope } from "#wasm/page";

import type { Report } from "../engine.ts";
import { changes, type Files } from "../files.ts";
import { type Host, loadWasm, openEditor, tensixTools } from "../host.ts";
import { writeState } from "../link.ts";
import { adopt, fetchSheet } from "../sheets.ts";
import { once, SITE } from "../site.ts";
import { isBuiltIn } from "../taught.ts";
import { type Connection, type Heard, type Machine, Pool } from "../workers.ts";
import { VIEW } from "./attributes.ts";
import { type Content, fetchSource, readContent } from "./content.ts";
import type { VerdictDetail } from "./embed.ts";
import { hasLightText, shareInput, themeProbe } from "./manners.ts";

const DEFAULT_PANES = "verdict transport legend";
/** In milliseconds: how long the last cycle stays before a loop begins again. */
const LOOP_PAUSE = 1500;
const LINK_PAUSE = 100;

const pool = new Pool(2);
let started = 0;

const loadStyle = once(() => fetchSheet("panes.css", "demo.css"));

export async function prepare(element: HTMLElement): Promise<Content & { style: CSSStyleSheet }> {
  const [content, style] = await Promise.all([readContent(element), loadStyle(), loadWasm()]);
  return { ...content, style };
}

export class Demo implements Host {
  readonly ready: Promise<void>;
  cycle = 0;
  readonly #scope: Scope;
  readonly #box = document.createElement("div");
  readonly #probe = themeProbe(this.#followTheme.bind(this));
  readonly #variant: string;
  readonly #place = String(++started);
  #isStopped = false;
  #isSettled = false;
  #isPlaying = false;
  /** Whether to play on when it is in view again. */
  #isWaitingToPlay = false;
  #verdict: VerdictDetail = { kind: "pending", cycle: 0, message: "" };
  #isVerdictTold = false;
  readonly #sought = new Set<string>();
  #isFetching = false;
  /** Each is called at every change, until it says that it is done. */
  #waiters: (() => boolean)[] = [];
  #loopTimer: number | undefined;
  #linkTimer: number | undefined;

  constructor(
    private readonly element: HTMLElement,
    private readonly content: Content & { style: CSSStyleSheet },
    private isVisible: boolean,
    /** The reader's programs by variant, which the element keeps from one demo to the next. */
    private readonly edits: Map<string, Files>,
  ) {
    const { lesson, files, view, style, folder } = content;
    const panes = element.getAttribute("panes") ?? DEFAULT_PANES;
    this.#variant = view.get("variant") ?? "";
    this.#scope = Scope.demo(this.#box, this, lesson?.bytes, panes, this.#has("editable"));
    try {
      if (files.length > 0) this.#scope.supply(this.#variant, files);
      for (const [variant, edited] of edits) this.#scope.restore(variant, edited);
    } catch (error) {
      this.#scope.free();
      throw error;
    }
    const root = element.shadowRoot;
    adopt(root, style);
    root?.append(this.#probe, this.#box);
    shareInput(this.#box, (event) => {
      this.#scope.key(event);
    });
    this.#followTheme();
    this.#scope.show(view.toString(), true);
    this.#box.className = folder ? "gathering" : "";
    this.ready = this.#until(() => this.#isSettled).then(() => {
      this.#box.className = "";
      const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
      if (this.#has("autoplay") && !isCalm) this.play(true);
    });
  }

  async seek(cycle: number): Promise<void> {
    this.play(false);
    if (!this.#isStopped) this.#scope.seek(Math.min(cycle, 2 ** 32 - 1));
    this.#isSettled = false;
    await this.#until(() => this.#isSettled);
  }

  play(shouldPlay: boolean): void {
    if (this.#isStopped) return;
    clearTimeout(this.#loopTimer);
    [this.#isWaitingToPlay, this.#isPlaying] = [shouldPlay && !this.isVisible, false];
    this.#scope.play(shouldPlay && this.isVisible);
  }

  async report(): Promise<Report> {
    await this.#until(() => this.#verdict.kind !== "pending");
    const report = await new Promise<Report | undefined>((resolve) => {
      if (this.#isStopped) resolve(undefined);
      else this.#scope.report(resolve);
    });
    if (report) return report;
    throw new Error("There is no report: the demo or its engine has stopped.");
  }

  setVisible(isVisible: boolean): void {
    const shouldPlay = this.#isPlaying || this.#isWaitingToPlay;
    this.isVisible = isVisible;
    if (shouldPlay) this.play(true);
    this.#followTheme();
    this.#rest();
  }

  change(name: string): void {
    const value = this.element.getAttribute(name) ?? "";
    if (name === "theme") this.#followTheme();
    if (name === "autoplay") this.play(this.#has(name));
    if (!VIEW.includes(name)) return;
    this.#scope.show(new URLSearchParams({ [name]: value }).toString(), false);
  }

  stop(): void {
    this.#isStopped = true;
    clearTimeout(this.#loopTimer);
    clearTimeout(this.#linkTimer);
    this.#scope.free();
    this.#box.remove();
    this.#probe.remove();
    this.#wake();
  }

  connect(machine: Machine, hear: (message: Heard) => void): Connection {
    return pool.connect(machine, hear);
  }

  openEditor = openEditor;
  tensixTools = () => tensixTools(this.element.shadowRoot);

  moved(): void {
    clearTimeout(this.#linkTimer);
    this.#linkTimer = window.setTimeout(() => void this.#writeLink(), LINK_PAUSE);
  }

  place(): string {
    return this.#place;
  }

  edited(variant: string, files: Files | undefined): void {
    if (files) this.edits.set(variant, files);
    else this.edits.delete(variant);
  }

  stands(cycle: number, isSettled: boolean, isPlaying: boolean, isAtEnd: boolean): void {
    if (this.#isPlaying && !isPlaying && isAtEnd && this.#has("loop")) {
      this.#loopTimer = window.setTimeout(this.play.bind(this, true), LOOP_PAUSE);
    } else if (!isAtEnd) {
      clearTimeout(this.#loopTimer);
    }
    [this.#isSettled, this.#isPlaying] = [isSettled, isPlaying];
    if (cycle !== this.cycle) this.#tell("cyclechange", { cycle: (this.cycle = cycle) });
    this.#wake();
  }

  /** `kind` is a verdict's, or else `pending` or `lost`. */
  concluded(kind: string, cycle: number, message: string): void {
    this.#verdict = { kind, cycle, message };
    if (kind === "pending") this.#isVerdictTold = false;
    this.#wake();
  }

  #has(flag: string): boolean {
    return !["false", null].includes(this.element.getAttribute(flag));
  }

  /** Not from inside the scope, which a listener may well remove. */
  #tell(type: string, detail: unknown): void {
    queueMicrotask(() =>
      this.element.dispatchEvent(new CustomEvent(type, { detail, bubbles: true })),
    );
  }

  #followTheme(): void {
    const theme = this.element.getAttribute("theme");
    this.#scope.darken(theme === "dark" || (theme !== "light" && hasLightText(this.#probe)));
  }

  #rest(): void {
    if (!this.#isStopped) this.#scope.rest(!this.isVisible && this.#waiters.length === 0);
  }

  #until(isMet: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      this.#waiters.push(() => {
        const isDone = this.#isStopped || isMet();
        if (isDone) resolve();
        return isDone;
      });
      this.#rest();
      // By then the scope has told of whatever was changed just now.
      setTimeout(this.#wake.bind(this));
    });
  }

  #wake(): void {
    if (!this.#isStopped && this.#fetchesLacking()) return;
    if (!this.#isVerdictTold && !["pending", "lost"].includes(this.#verdict.kind)) {
      this.#isVerdictTold = true;
      this.#tell("verdict", this.#verdict);
    }
    const count = this.#waiters.length;
    this.#waiters = this.#waiters.filter((isDone) => !isDone());
    if (this.#waiters.length < count) this.#rest();
  }

  /** A folder cannot be listed, so each file is fetched as the build finds that it lacks it. */
  #fetchesLacking(): boolean {
    const { folder, files } = this.content;
    const name = folder && !this.#isFetching ? this.#scope.lacks() : undefined;
    if (!folder || name === undefined || this.#sought.has(name)) return this.#isFetching;
    this.#sought.add(name);
    this.#isFetching = true;
    fetchSource(folder, name)
      .then((text) => {
        files.push([name, text]);
        if (!this.#isStopped) this.#scope.supply(this.#variant, files);
      })
      // The build's own error then names the file, and the line that wants it.
      .catch(() => undefined)
      .finally(() => {
        setTimeout(() => {
          this.#isFetching = false;
          this.#wake();
        });
      });
    return true;
  }

  async #writeLink(): Promise<void> {
    const { lesson, title } = this.content;
    const whole = this.#scope.files(false) as Files;
    const files = changes(this.#scope.files(true) as Files, whole);
    // The site does not have a lesson that only an exported page carries.
    const shared =
      lesson && !isBuiltIn(lesson.id)
        ? { files: whole, view: this.#scope.detachedView() }
        : { lesson: lesson?.id, title, files, view: this.#scope.view() };
    // A program that is too large for a link has none.
    const state = await writeState(shared).catch(() => undefined);
    if (!this.#isStopped)
      this.#scope.link(state && new URL(`index.html#/share/${state}`, SITE).href);
  }
}
