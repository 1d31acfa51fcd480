// Defines `<fabric-scope>`. All else is fetched when the first one comes into view.

import type { Report } from "../engine.ts";
import type { Files } from "../files.ts";
import { loadScript, messageOf } from "../site.ts";
import { IDENTITY, MANNER, VIEW } from "./attributes.ts";
import type { Demo } from "./demo.ts";

const STYLE = `
:host { display: block; margin-block: 1em; container-type: inline-size }
:host([hidden]) { display: none }
.stand-in { display: grid; place-items: center; min-height: 440px; border: 1px solid #8884; border-radius: 10px }
.stand-in:has([role]) { min-height: 0; padding: 1em; font: 14px system-ui; letter-spacing: normal; overflow-wrap: anywhere }
.stand-in[hidden], .stand-in:has([role]) slot { display: none }
::slotted(*) { max-width: 100% }
@media print { .stand-in.pictured { display: block; min-height: 0 } .stand-in.pictured ~ * { display: none }
.stand-in:not([hidden], .pictured, :has([role])) { min-height: 0; padding: 1em }
.stand-in:not([hidden], .pictured, :has([role]))::after { content: "A live demo, which runs on the screen." } }`;

export interface VerdictDetail {
  kind: string;
  cycle: number;
  message: string;
}

export class FabricScope extends HTMLElement {
  static readonly observedAttributes = [...VIEW, ...IDENTITY, ...MANNER];

  readonly #standIn = document.createElement("div");
  readonly #watcher = new IntersectionObserver((entries) => {
    this.#notePicture();
    this.#isVisible = entries.at(-1)?.isIntersecting ?? false;
    this.#demo?.setVisible(this.#isVisible);
    if (this.#isVisible) void this.#start();
  });
  readonly #edits = new Map<string, Files>();
  #isVisible = false;
  #demo: Demo | undefined;
  #hasStarted = false;
  #life = newLife();

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    root.append(this.#standIn);
    this.#standIn.className = "stand-in";
    this.#standIn.append(document.createElement("slot"));
  }

  /** Resolves once the demo has come into view, and shows its first cycle. */
  get ready(): Promise<void> {
    return this.#life.ready;
  }

  get cycle(): number {
    return this.#demo?.cycle ?? 0;
  }

  set cycle(cycle: number) {
    this.seek(cycle).catch(ignore);
  }

  /** Goes to a cycle, or to the last if the run is shorter. Like the others, it starts the demo. */
  async seek(cycle: number): Promise<void> {
    if (!(cycle >= 0)) throw new RangeError("`cycle` must be a number, and not negative");
    await (await this.#start()).seek(cycle);
  }

  play(): void {
    this.#setPlaying(true);
  }

  pause(): void {
    this.#setPlaying(false);
  }

  /** The report of `fabricscope run --json`, once the run has a verdict. */
  async report(): Promise<Report> {
    return (await this.#start()).report();
  }

  connectedCallback(): void {
    this.#watcher.observe(this);
  }

  disconnectedCallback(): void {
    // An element that is only being moved keeps its demo.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#watcher.disconnect();
      this.#isVisible = false;
      if (this.#hasStarted) this.#life.reject(new Error("The demo was removed."));
      this.#stop();
    });
  }

  attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (old !== value && ["lesson", "src", "state"].includes(name)) this.#edits.clear();
    if (old === value || !this.#hasStarted) return;
    if (this.#demo && !IDENTITY.includes(name) && name !== "step") {
      this.#demo.change(name);
      return;
    }
    this.#stop();
    if (this.#isVisible) void this.#start();
  }

  #notePicture(): void {
    this.#standIn.classList.toggle("pictured", this.querySelector("img, svg") !== null);
  }

  #setPlaying(shouldPlay: boolean): void {
    if (this.#demo) this.#demo.play(shouldPlay);
    else
      this.#start().then((demo) => {
        demo.play(shouldPlay);
      }, ignore);
  }

  #start(): Promise<Demo> {
    const life = this.#life;
    if (!this.#hasStarted) {
      this.#hasStarted = true;
      this.#open(life).catch((error: unknown) => {
        if (life !== this.#life) return;
        const notice = Object.assign(document.createElement("div"), { role: "alert" });
        notice.textContent = `This demo cannot be shown. ${messageOf(error)}`;
        this.#standIn.append(notice);
        life.reject(new Error(messageOf(error)));
      });
    }
    return life.demo;
  }

  async #open(life: Life): Promise<void> {
    const { Demo, prepare } = await loadScript<typeof import("./demo.ts")>("demo.js");
    const content = await prepare(this);
    if (life !== this.#life) return;
    const demo = (this.#demo = new Demo(this, content, this.#isVisible, this.#edits));
    this.#standIn.hidden = true;
    this.#notePicture();
    await demo.ready;
    life.resolve(demo);
  }

  #stop(): void {
    this.#demo?.stop();
    this.#standIn.querySelector("[role]")?.remove();
    [this.#demo, this.#standIn.hidden] = [undefined, false];
    if (!this.#hasStarted) return;
    // Whoever still waits for this start is served by the next.
    const old = this.#life;
    [this.#life, this.#hasStarted] = [newLife(), false];
    this.#life.demo.then(old.resolve, old.reject);
  }
}

/** From one start to the next stop. */
interface Life {
  demo: Promise<Demo>;
  ready: Promise<void>;
  resolve: (demo: Demo) => void;
  reject: (error: Error) => void;
}

function newLife(): Life {
  const { promise: demo, resolve, reject } = Promise.withResolvers<Demo>();
  const ready = demo.then(ignore);
  // The element shows a failure, so nobody need listen for one.
  ready.catch(ignore);
  return { demo, ready, resolve, reject };
}

function ignore(): void {
  return;
}

declare global {
  interface HTMLElementTagNameMap {
    "fabric-scope": FabricScope;
  }
}

// A page may have the script more than once, with each snippet that was pasted into it.
if (!customElements.get("fabric-scope")) customElements.define("fabric-scope", FabricScope);
