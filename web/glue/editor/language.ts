// Colors, hovers and completion, all from the compilers' own lexers and tables.

import {
  autocompletion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { EditorState, type Extension, RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, hoverTooltip } from "@codemirror/view";

import type { Hooks } from "./hooks.ts";

const SYMBOLS = { "\\forall": "∀", "\\in ": "∈ ", "\\infty": "∞" };

const COMMENTS: Record<string, object | undefined> = {
  w: { line: "//", block: { open: "/*", close: "*/" } },
  paint: { block: { open: "(*", close: "*)" } },
  rc: { line: "#" },
};

/** A message of the engine's, which sets names between backticks. */
export function sentence(text: string, className = ""): HTMLElement {
  const parts = text.split("`").map((part, index) => {
    return index % 2 ? Object.assign(document.createElement("code"), { textContent: part }) : part;
  });
  const element = Object.assign(document.createElement("div"), { className });
  element.append(...parts);
  return element;
}

function highlighting(name: string, hooks: Hooks): Extension {
  let [lexed, tokens]: [unknown, ReturnType<Hooks["highlight"]>] = [undefined, []];
  return EditorView.decorations.of(({ state: { doc }, viewport }): DecorationSet => {
    if (doc !== lexed) [lexed, tokens] = [doc, hooks.highlight(name, doc.toString(), 0)];
    const marks = new RangeSetBuilder<Decoration>();
    for (const [from, to, className] of tokens) {
      const shows = from < to && to >= viewport.from && from <= viewport.to;
      if (shows) marks.add(from, to, Decoration.mark({ class: className }));
    }
    return marks.finish();
  });
}

function hovers(name: string, hooks: Hooks): Extension {
  return hoverTooltip(({ state }, offset, side) => {
    const found = hooks.hover(name, state.doc.toString(), Math.max(0, offset + Math.min(side, 0)));
    if (!found) return null;
    const [pos, end, signature, text] = found;
    const dom = sentence("", "explained");
    dom.append(
      Object.assign(document.createElement("pre"), { textContent: signature }),
      sentence(text),
    );
    return { pos, end, above: true, create: () => ({ dom }) };
  });
}

function completion(name: string, hooks: Hooks): Extension {
  const source = (context: CompletionContext): CompletionResult | null => {
    const escape = context.matchBefore(/\\[a-z]*/);
    if (escape) {
      const symbols = Object.entries(SYMBOLS);
      return {
        from: escape.from,
        options: symbols.map(([label, apply]) => ({ label, apply, detail: apply })),
      };
    }
    const found = hooks.complete(name, context.state.doc.toString(), context.pos);
    if (!found || (found[0] === context.pos && !context.explicit && !context.matchBefore(/['.]/)))
      return null;
    const options = found[1].map(([label, type, detail, text]) => ({
      label,
      type,
      detail,
      info: text ? () => sentence(text) : undefined,
    }));
    return { from: found[0], options, validFor: /^\w*$/ };
  };
  return autocompletion({ override: [source], icons: false });
}

/** `\in` could be the start of `\infty`, until one of these follows. */
const SPELLINGS = Object.entries({ ...SYMBOLS, "\\in[": "∈[", "\\in(": "∈(" });

const symbols = EditorView.inputHandler.of((view, from, to, typed) => {
  const before = view.state.sliceDoc(Math.max(0, from - 8), from) + typed;
  const match = SPELLINGS.find(([spelling]) => before.endsWith(spelling));
  if (!match || typed.length !== 1) return false;
  const [start, insert] = [from + 1 - match[0].length, match[1]];
  view.dispatch({
    changes: { from: start, to, insert },
    selection: { anchor: start + insert.length },
  });
  return true;
});

export function language(name: string, hooks: Hooks): Extension {
  const commentTokens = COMMENTS[name.replace(/.*\./, "")];
  return [
    highlighting(name, hooks),
    hovers(name, hooks),
    completion(name, hooks),
    symbols,
    EditorState.languageData.of(() => [{ commentTokens }]),
  ];
}
