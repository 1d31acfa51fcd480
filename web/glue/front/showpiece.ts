// The front page's demo. It shares the page's wasm, which `<fabric-scope>` would load a second time.

import { element } from "../element.ts";
import { Demo, prepare } from "../embed/demo.ts";
import { messageOf } from "../site.ts";

export class Showpiece {
  readonly element = element("div", { className: "showpiece" });
  #demo: Promise<Demo | undefined> | undefined;
  #isStopped = false;
  readonly #watcher = new IntersectionObserver((entries) => {
    const isVisible = entries.at(-1)?.isIntersecting ?? false;
    if (isVisible) this.#demo ??= this.#start();
    void this.#demo?.then((demo) => demo?.setVisible(isVisible));
  });

  constructor(attributes: Record<string, string>) {
    for (const [name, value] of Object.entries(attributes)) this.element.setAttribute(name, value);
    this.element.attachShadow({ mode: "open" });
    this.#watcher.observe(this.element);
  }

  async #start(): Promise<Demo | undefined> {
    try {
      const content = await prepare(this.element);
      return this.#isStopped ? undefined : new Demo(this.element, content, true, new Map());
    } catch (error) {
      this.element.shadowRoot?.append(`This demo cannot be shown. ${messageOf(error)}`);
      return undefined;
    }
  }

  stop(): void {
    this.#isStopped = true;
    this.#watcher.disconnect();
    void this.#demo?.then((demo) => demo?.stop());
  }
}
