// What only the Tensix chip's panes need: their styles, and a way to run a script.

import styles from "../../styles/tensix.css" with { type: "text" };
import type { Files } from "../files.ts";
import type { runScript } from "../python/index.ts";
import { adopt } from "../sheets.ts";
import { messageOf } from "../site.ts";

type Ending = Awaited<ReturnType<typeof runScript>>;

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

export class TensixTools {
  #running: AbortController | undefined;

  constructor(
    private readonly site: URL,
    root: DocumentOrShadowRoot | null,
  ) {
    adopt(root, sheet);
  }

  /** It takes the place of any script that still runs, and never rejects. */
  async run(entries: Files, script: string, onOutput: (text: string) => void): Promise<Ending> {
    this.stop();
    const { signal } = (this.#running = new AbortController());
    const texts = entries.filter((it): it is [string, string] => typeof it[1] === "string");
    try {
      if (globalThis.fabricscopeShelf) throw new Error("An exported page does not carry Python.");
      const url = new URL("on-demand/python.js", this.site);
      const python = (await import(url.href)) as { runScript: typeof runScript };
      const files = Object.fromEntries(texts);
      const hear = (text: string) => {
        if (!signal.aborted) onOutput(text);
      };
      return await python.runScript({ files, script, site: this.site, onOutput: hear, signal });
    } catch (error) {
      return { error: { message: messageOf(error) } };
    }
  }

  stop(): void {
    this.#running?.abort();
  }
}
