// The front page: what Fabricscope is, the course, the search and the glossary.

import { element } from "../element.ts";
import type { Store } from "../page/store.ts";
import { loadScript, messageOf } from "../site.ts";
import { contents } from "./contents.ts";
import { type Course, standing, upNext } from "./course.ts";
import { Showpiece } from "./showpiece.ts";

const HEADLINE = "Program a grid of processors, and watch every value move";
const ABOUT = [
  "A wafer-scale chip is a grid of small computers, called PEs, that share no memory. Each can only pass numbers to its four neighbours.",
  "Fabricscope compiles your program for such a grid, and runs it cycle by cycle in this tab. When it is slow or stuck, you see why. All you need is a little C.",
];
const INDEPENDENT = "An independent project, not affiliated with Cerebras or Tenstorrent.";
const LONGEST_QUERY = 100;

const loadLookup = () => loadScript<typeof import("./lookup.ts")>("lookup.js");

export class Front {
  readonly #page: HTMLElement;
  readonly #showpiece: Showpiece;
  readonly #start = element("a", { className: "button primary" });
  readonly #contents = element("div", { className: "contents" });
  readonly #home: HTMLElement;
  /** The glossary or the results, in place of the rest. */
  readonly #lookup = element("div", { className: "lookup" });
  readonly #box = element("input", {
    type: "search",
    ariaLabel: "Search",
    placeholder: "Search lessons, terms and the manual",
    maxLength: LONGEST_QUERY,
    oninput: this.#search.bind(this),
  });
  #lookups = 0;

  static has(place: string): boolean {
    return place === "" || place === "glossary";
  }

  constructor(
    parent: HTMLElement,
    private readonly course: Course,
    private readonly store: Store,
  ) {
    const { caption = "", ...demo } = course.demo;
    this.#showpiece = new Showpiece(demo);
    const pitch = element(
      "div",
      {},
      element("h1", {}, HEADLINE),
      ...ABOUT.map((text) => element("p", {}, text)),
      this.#start,
    );
    const figure = element(
      "figure",
      {},
      this.#showpiece.element,
      element("figcaption", {}, caption),
    );
    this.#home = element(
      "div",
      {},
      element("div", { className: "hero" }, pitch, figure),
      this.#contents,
    );
    this.#page = element(
      "div",
      { className: "workspace front" },
      this.#header(),
      element("main", {}, this.#home, this.#lookup),
      element("footer", {}, INDEPENDENT),
    );
    parent.append(this.#page);
    this.refresh();
  }

  #header(): HTMLElement {
    const link = (href: string, text: string) => element("a", { href, className: "link" }, text);
    const home = element(
      "a",
      { href: "#/", className: "home", ariaLabel: "Fabricscope: the course" },
      element("span", { className: "logo" }),
      element("span", { className: "product" }, "Fabricscope"),
    );
    const onsubmit = (event: Event) => {
      event.preventDefault();
      this.#lookup.querySelector("a")?.focus();
    };
    return element(
      "header",
      {},
      element("div", { className: "brand" }, home),
      element("form", { role: "search", onsubmit }, this.#box),
      element(
        "nav",
        {},
        link("#/glossary", "Glossary"),
        link("manual/index.html", "Manual"),
        link("manual/teaching.html", "For teachers"),
      ),
    );
  }

  /** Takes up what is saved, which another tab may have changed. */
  refresh(): void {
    const { course, store } = this;
    if (store.isDark !== undefined) this.#page.dataset.theme = store.isDark ? "dark" : "light";
    this.#contents.replaceChildren(...contents(course, store, this.refresh.bind(this)));
    const next = upNext(course);
    const isNew = course.lessons.every((it) => it.part === "class" || standing(it).read === 0);
    this.#start.hidden = !next;
    this.#start.href = next ? standing(next).address : "";
    this.#start.textContent = isNew
      ? "Start the first lesson"
      : `Go on with “${next?.title ?? ""}”`;
  }

  show(place: string, query: URLSearchParams): void {
    this.#box.value = query.get("q")?.slice(0, LONGEST_QUERY) ?? "";
    if (place === "glossary")
      void this.#present(
        "Glossary",
        loadLookup().then(({ glossary }) => glossary(this.course, query.get("term"))),
      );
    else this.#showResults();
    if (query.has("q")) this.#box.focus();
  }

  /** A search is one entry of the history, however it was typed. */
  #search(): void {
    const address = this.#box.value
      ? `#/?q=${encodeURIComponent(this.#box.value.toWellFormed())}`
      : "#/";
    history[location.hash.startsWith("#/?q=") ? "replaceState" : "pushState"](null, "", address);
    this.#showResults();
  }

  #showResults(): void {
    const query = this.#box.value.trim();
    const find = () => loadLookup().then(({ results }) => results(this.course, query));
    void this.#present(query && "Search", query ? find() : undefined);
  }

  async #present(title: string, coming: Promise<HTMLElement[]> | undefined): Promise<void> {
    const turn = ++this.#lookups;
    const failure = (error: unknown) => [element("p", { role: "alert" }, messageOf(error))];
    const parts = coming ? await coming.catch(failure) : [];
    if (turn !== this.#lookups) return;
    document.title = title ? `${title} · Fabricscope` : "Fabricscope";
    [this.#home.hidden, this.#lookup.hidden] = [parts.length > 0, parts.length === 0];
    this.#lookup.replaceChildren(...parts);
    scrollTo(0, 0);
    this.#lookup.querySelector(".wanted")?.scrollIntoView({ block: "center" });
  }

  key(event: KeyboardEvent): void {
    if (event.key !== "/" || event.target === this.#box) return;
    event.preventDefault();
    this.#box.focus();
  }

  close(): void {
    this.#lookups++;
    this.#showpiece.stop();
  }
}
