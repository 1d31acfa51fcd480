// CodeMirror, as `web/src/views/source/editor` drives it. It is fetched at the first edit.

import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { type IndentContext, indentService, indentUnit } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type TransactionSpec } from "@codemirror/state";
import { EditorView, keymap, tooltips } from "@codemirror/view";

import styles from "../../styles/editor.css" with { type: "text" };
import { adopt } from "../sheets.ts";
import type { Hooks } from "./hooks.ts";
import { language, sentence } from "./language.ts";
import { type Margin, margins, setMargins, setStops, type Stop } from "./margins.ts";

export type { Hooks };

/** In milliseconds. It leaves the engine more than half of the 200 in which a picture is due. */
const PAUSE = 70;

type Underline = Pick<Diagnostic, "from" | "to" | "severity" | "message"> & { hint?: string };

interface Document {
  name: string;
  state: EditorState;
  /** The text that the page has. */
  written: string;
  scroll?: number;
}

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

export class Editor {
  readonly #view: EditorView;
  readonly #documents = new Map<string, Document>();
  readonly #listening = new AbortController();
  #open: Document | undefined;
  #timer: number | undefined;

  constructor(
    private readonly parent: HTMLElement,
    private readonly hooks: Hooks,
    private readonly isDoubleClick: () => boolean,
  ) {
    this.#view = new EditorView({ parent });
    adopt(this.#view.root, sheet);
    const { signal } = this.#listening;
    parent.addEventListener("focusout", this.#write.bind(this), { signal });
    addEventListener("beforeunload", this.#write.bind(this), { signal, capture: true });
    addEventListener("pagehide", this.#write.bind(this), { signal });
  }

  show(name: string, text: string, isEditable: boolean): void {
    let open = this.#open;
    if (open?.name !== name) {
      this.#write();
      if (open) [open.state, open.scroll] = [this.#view.state, this.#view.scrollDOM.scrollTop];
      const create = () =>
        EditorState.create({ doc: text, extensions: this.#extensions(name, isEditable) });
      open = this.#open = this.#documents.get(name) ?? { name, state: create(), written: text };
      this.#documents.set(name, open);
      this.#view.setState(open.state);
      this.#measure();
      this.#view.scrollDOM.scrollTop = open.scroll ?? 0;
    }
    if (open.written === text) return;
    open.written = text;
    this.#view.dispatch({ changes: difference(this.#view.state.doc.toString(), text) });
  }

  decorate(all: Margin[]): void {
    this.#mark({ effects: setMargins.of(all) });
  }

  offerStops(all: Stop[]): void {
    this.#mark({ effects: setStops.of(all) });
  }

  underline(all: Underline[]): void {
    const { state } = this.#view;
    const diagnostics = all.map(({ from, to, severity, message, hint }): Diagnostic => {
      const renderMessage = () => sentence(hint ? `${message}. Hint: ${hint}.` : `${message}.`);
      const end = Math.min(to, state.doc.lineAt(Math.min(from, state.doc.length)).to);
      return { from: Math.min(from, end), to: end, severity, message, renderMessage };
    });
    this.#mark(setDiagnostics(state, diagnostics));
  }

  /** Never from under the reader's hands. */
  reveal(line: number): void {
    const { top, bottom } = this.#view.lineBlockAt(this.#startOf(line));
    const { scrollTop, clientHeight } = this.#view.scrollDOM;
    if (this.#view.hasFocus || (top >= scrollTop && bottom <= scrollTop + clientHeight - 40))
      return;
    this.#view.scrollDOM.scrollTop = top - 3 * (bottom - top);
  }

  /** Puts the line where the reader clicked on it, and the cursor there. */
  place({ line, x, y }: { line: number; x: number; y: number }): void {
    const view = this.#view;
    const anchor = this.#startOf(line);
    view.focus();
    view.dispatch({ selection: { anchor } });
    this.#measure();
    const { top, height } = view.lineBlockAt(anchor);
    const below = y ? y - view.scrollDOM.getBoundingClientRect().top - 0.8 * height : 3 * height;
    view.scrollDOM.scrollTop = top - below;
    this.#measure();
    const middle = view.documentTop + top + height / 2;
    if (!y) return;
    const clicked = view.posAtCoords({ x, y: middle }) ?? anchor;
    const word = this.isDoubleClick() ? view.state.wordAt(clicked) : null;
    view.dispatch({ selection: word ?? { anchor: clicked } });
  }

  insert(text: string): void {
    this.#view.dispatch(this.#view.state.replaceSelection(text), { scrollIntoView: true });
    this.#view.focus();
  }

  destroy(): void {
    clearTimeout(this.#timer);
    this.#listening.abort();
    this.#view.destroy();
  }

  /** Until it has been asked for a height, CodeMirror has only guessed at them. */
  #measure(): void {
    this.#view.lineBlockAtHeight(0);
  }

  #startOf(line: number): number {
    const { doc } = this.#view.state;
    return doc.line(Math.max(1, Math.min(line, doc.lines))).from;
  }

  /** Marks for a text that has since been typed over would be in the wrong places. */
  #mark(marks: TransactionSpec): void {
    if (this.#view.state.doc.toString() === this.#open?.written) this.#view.dispatch(marks);
  }

  #write(): void {
    clearTimeout(this.#timer);
    const text = this.#view.state.doc.toString();
    if (!this.#open || text === this.#open.written) return;
    this.#open.written = text;
    this.hooks.write(this.#open.name, text, 0);
  }

  #extensions(name: string, isEditable: boolean): Extension {
    const onLine = (hook: Hooks["showLine"]) => (line: number) => {
      this.#write();
      hook(name, "", line);
    };
    const showLine = onLine(this.hooks.showLine);
    const leave = (view: EditorView) => {
      const demo = this.parent.closest<HTMLElement>(".demo");
      if (demo) demo.focus({ preventScroll: true });
      else view.contentDOM.blur();
      return true;
    };
    return [
      language(name, this.hooks),
      margins(showLine, onLine(this.hooks.toggleStop)),
      history(),
      indentUnit.of("    "),
      indentService.of(indentation),
      tooltips({ parent: this.parent }),
      keymap.of([{ key: "Tab", run: acceptCompletion }, indentWithTab]),
      keymap.of([
        ...searchKeymap,
        ...defaultKeymap,
        ...historyKeymap,
        { key: "Escape", run: leave },
      ]),
      EditorState.readOnly.of(!isEditable),
      EditorView.contentAttributes.of({
        "aria-label": `${name.replace(/.*?\//, "")}. Escape leaves the editor.`,
        // Checkers of accessibility do not take `contenteditable` to mean this.
        tabindex: "0",
      }),
      EditorView.updateListener.of(({ docChanged }) => {
        if (!docChanged) return;
        clearTimeout(this.#timer);
        this.#timer = window.setTimeout(this.#write.bind(this), PAUSE);
      }),
      EditorView.domEventHandlers({
        // The page takes a dropped file as a file, and not as text.
        drop: (event) => event.dataTransfer?.types.includes("Files"),
        click(_, { state }) {
          if (state.selection.main.empty)
            showLine(state.doc.lineAt(state.selection.main.head).number);
        },
      }),
    ];
  }
}

/** The one change between two texts that spares their common ends, and so the cursor. */
function difference(old: string, text: string): { from: number; to: number; insert: string } {
  const shorter = Math.min(old.length, text.length);
  let [from, spared] = [0, 0];
  while (from < shorter && old[from] === text[from]) from++;
  while (spared < shorter - from && old.at(-1 - spared) === text.at(-1 - spared)) spared++;
  return { from, to: old.length - spared, insert: text.slice(from, text.length - spared) };
}

/** A line is indented as the one before it, and further if that opened a block. */
function indentation(context: IndentContext, position: number): number {
  const { from } = context.lineAt(position);
  if (position === 0) return 0;
  const above = context.simulatedBreak === from ? from : Math.max(from - 1, 0);
  const opens = Number(/\{\s*$/.test(context.lineAt(above, -1).text));
  const closes = Number(/^\s*\}/.test(context.textAfterPos(from)));
  return Math.max(context.lineIndent(above, -1) + (opens - closes) * context.unit, 0);
}
