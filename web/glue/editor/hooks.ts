// What Rust answers for the editor. Offsets count UTF-16 units.

/** `document` names a variant's file. `text` is the editor's, which may be ahead of the page's. */
type Hook<Answer> = (document: string, text: string, offsetOrLine: number) => Answer;

export type Suggestion = [label: string, kind: string, detail: string, text: string];

export interface Hooks {
  write: Hook<void>;
  highlight: Hook<[from: number, to: number, className: string][]>;
  hover: Hook<[from: number, to: number, signature: string, text: string] | undefined>;
  complete: Hook<[from: number, options: Suggestion[]] | undefined>;
  showLine: Hook<void>;
  toggleStop: Hook<void>;
}
