// What the page and a demo both do for their scope. `web/src/host.rs` is the other side.

import init from "#wasm/page";

import type { Editor, Hooks } from "./editor/index.ts";
import type { Files } from "./files.ts";
import { compile } from "./modules.ts";
import { loadScript, once, SITE } from "./site.ts";
import type { TensixTools } from "./tensix/index.ts";
import { compileEngine, type Connection, type Heard, type Machine } from "./workers.ts";

export interface Host {
  connect(machine: Machine, hear: (message: Heard) => void): Connection;
  /** Tells it from every other host of this tab. The page's is its address. */
  place(): string;
  /** The view has changed, and now differs so from its step's. */
  moved(view: string): void;
  /** The reader has changed a variant's program. Without files, it is back as its author wrote it. */
  edited(variant: string, files: Files | undefined): void;
  openEditor(parent: HTMLElement, hooks: Hooks): Promise<Editor>;
  /** Also styles the panes of the Tensix chip. */
  tensixTools(): Promise<TensixTools>;
}

export const loadWasm = once(() => {
  // The engine comes meanwhile. Its first user hears of a failure.
  compileEngine.worker().catch(() => undefined);
  return init({ module_or_path: compile("page") });
});

// The first click opens the editor, which may not be there yet to see the second.
let isDoubleClick = false;
addEventListener("mousedown", ({ detail }) => (isDoubleClick = detail === 2), true);

export async function openEditor(parent: HTMLElement, hooks: Hooks): Promise<Editor> {
  const { Editor } = await loadScript<typeof import("./editor/index.ts")>("on-demand/editor.js");
  return new Editor(parent, hooks, () => isDoubleClick);
}

export async function tensixTools(root: DocumentOrShadowRoot | null): Promise<TensixTools> {
  const tools = await loadScript<typeof import("./tensix/index.ts")>("on-demand/tensix.js");
  return new tools.TensixTools(SITE, root);
}
