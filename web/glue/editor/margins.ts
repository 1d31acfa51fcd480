// What stands beside the lines: breakpoints, numbers and the run's tags. All move with an edit.

import {
  type Extension,
  RangeSet,
  type RangeValue,
  StateEffect,
  StateField,
  type Text,
} from "@codemirror/state";
import {
  type BlockInfo,
  Decoration,
  EditorView,
  gutter,
  gutterLineClass,
  GutterMarker,
  lineNumbers,
} from "@codemirror/view";

export interface Margin {
  line: number;
  classes: string;
  tags: { class: string; text: string; tooltip: string; style: string }[];
}

export type Stop = [line: number, isSet: boolean];

class Marker extends GutterMarker {
  constructor(
    override readonly elementClass: string,
    private readonly tags: Margin["tags"] = [],
  ) {
    super();
    if (tags.length > 0) this.toDOM = this.#draw.bind(this);
  }

  override eq(other: Marker): boolean {
    return JSON.stringify(this) === JSON.stringify(other);
  }

  #draw(): Node {
    const box = Object.assign(document.createElement("div"), { className: "tags" });
    for (const { class: className, text: textContent, tooltip: title, style } of this.tags) {
      box.append(
        Object.assign(document.createElement("span"), { className, textContent, title, style }),
      );
    }
    return box;
  }
}

export const setMargins = StateEffect.define<Margin[]>();
export const setStops = StateEffect.define<Stop[]>();

/** Values at the starts of lines, which an effect replaces. */
function byLine<Item, Value extends RangeValue>(
  effect: ReturnType<typeof StateEffect.define<Item[]>>,
  place: (item: Item) => [line: number, value: Value],
): StateField<RangeSet<Value>> {
  const build = (doc: Text, items: Item[]) => {
    const placed = [...new Map(items.map(place))].filter(
      ([line]) => line >= 1 && line <= doc.lines,
    );
    return RangeSet.of(
      placed.map(([line, value]) => value.range(doc.line(line).from)),
      true,
    );
  };
  return StateField.define({
    create: () => RangeSet.of<Value>([]),
    update(old, { effects, changes, newDoc }) {
      const fresh = effects.findLast((it) => it.is(effect));
      return fresh ? build(newDoc, fresh.value) : old.map(changes);
    },
  });
}

const washes = byLine(setMargins, (it) => [it.line, Decoration.line({ class: it.classes.trim() })]);
const gutterWashes = byLine(setMargins, (it) => [it.line, new Marker(it.classes.trim())]);
const tags = byLine(setMargins, (it) => [it.line, new Marker("", it.tags)]);
const stops = byLine(setStops, ([line, isSet]) => [
  line,
  new Marker(isSet ? "offered set" : "offered"),
]);

export function margins(
  showLine: (line: number) => void,
  toggleStop: (line: number) => void,
): Extension {
  const onLine = (act: (line: number) => void) => ({
    click(view: EditorView, { from }: BlockInfo, event: Event) {
      const isOffered = act === showLine || (event.target as Element).matches(".offered");
      if (isOffered) act(view.state.doc.lineAt(from).number);
      return true;
    },
  });
  return [
    [washes, gutterWashes, tags, stops],
    EditorView.decorations.from(washes),
    gutterLineClass.from(gutterWashes),
    gutter({
      class: "stops",
      markers: (view) => view.state.field(stops),
      domEventHandlers: onLine(toggleStop),
    }),
    lineNumbers({ domEventHandlers: onLine(showLine) }),
    gutter({ side: "after", markers: (view) => view.state.field(tags) }),
  ];
}
