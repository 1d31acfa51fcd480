// The element's attributes, by what a change of each calls for.

/** These say what is on the screen, and can change in place. */
export const VIEW = [
  ...["step", "row", "set", "what-if", "cycle", "at", "select", "isolate", "zoom", "camera"],
  ...["panel", "variable", "showing", "drawer", "heat", "values", "speed", "file", "line"],
];

/** These say what the demo is, so a change starts it afresh. */
export const IDENTITY = ["lesson", "src", "state", "variant", "panes", "editable"];

export const MANNER = ["autoplay", "loop", "theme"];
