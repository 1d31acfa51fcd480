// The preprocessor alone, on the JSON that mdBook sends.

import { expect, HALO, test } from "./fixtures.ts";
import type { Folder } from "./folder.ts";

const COMMAND = "node_modules/.bin/fabricscope-web mdbook";
const BROKEN = "--- bench.paint\ntile() : code('pe [])\n--- pe.w\n\nmain { x }\n";

const block = (attributes: string, body = "") => `~~~fabricscope ${attributes}\n${body}~~~\n`;

function bookOf(project: Folder, list: string, chapters: string[]): string {
  const items = chapters.map((content, index) => {
    const path = `${String(index)}.md`;
    return { Chapter: { name: "", content, path, source_path: path, sub_items: [] } };
  });
  const context = { root: project.path, config: { book: { src: "text" } }, renderer: "html" };
  const extra = list === "sections" ? { __non_exhaustive: null } : {};
  return JSON.stringify([
    context,
    { [list]: ["Separator", { PartTitle: "One" }, ...items], ...extra },
  ]);
}

for (const [version, list] of Object.entries({ "0.4": "sections", "0.5": "items" })) {
  test(`it changes nothing but the blocks in a book from mdBook ${version}`, ({ project }) => {
    const chapters = [
      "No demo,\r\nand `fabricscope`.\n\n    ~~~fabricscope indented\n    ~~~\n",
      block(`lesson=${HALO} variant=wrong-edge`, "expect=wrong-result\n"),
      block(`expect="rejected missing-semicolon"`, BROKEN),
      block(`lesson=${HALO} variant=serial set="B=32 T=1" what-if=input-depth=32`),
    ];
    const output = project.run(COMMAND, bookOf(project, list, chapters));
    const marked = output.replace(/<div><fabric-scope .*?<\/div>\\n\\n/g, "DEMO");
    const wanted = bookOf(project, list, [...chapters.slice(0, 1), "DEMO", "DEMO", "DEMO"]);
    expect(JSON.parse(marked)).toEqual((JSON.parse(wanted) as unknown[])[1]);
    expect(project.read("text/fabricscope/embed.js")).toContain("fabric-scope");
  });
}

test("it lists every fault with its place", ({ project }) => {
  const faults = [
    [block(""), "1: a demo needs"],
    [block("lesson=nowhere"), "1: there is no lesson `nowhere`"],
    [block("src=nowhere"), "1: `nowhere` is not a project's folder"],
    [block("autopaly"), "1: `autopaly` is not an attribute"],
    [block(`lesson=${HALO} expect=hang`), "1: `expect` cannot be `hang`"],
    [block(`lesson=${HALO} cycle=soon`), "1: `cycle` must be a whole number"],
    [block(`lesson=${HALO} step=99`), "1: there is no step 99"],
    [block(`lesson=${HALO} set=B`), "1: `set` takes pairs"],
    [block(`lesson=${HALO} what-if=hops=1`), "1: there is no knob `hops`"],
    [
      block(`lesson=${HALO} variant=wrong-edge`),
      "1: expected `finished`, but the demo gives `wrong-result`",
    ],
    [block(`expect="rejected missing-file"`, BROKEN), "1: expected the diagnostic `missing-file`"],
    [block("", BROKEN + BROKEN), "1: `--- bench.paint` comes twice"],
    [`Text\n\n${block("", BROKEN)}`, "8: error[missing-semicolon]"],
  ] as const;
  const chapters = faults.map(([chapter]) => chapter);
  const { status, stderr } = project.attempt(COMMAND, bookOf(project, "items", chapters));
  expect(status).toBe(1);
  for (const [index, [, fault]] of faults.entries()) {
    expect(stderr).toContain(`text/${String(index)}.md:${fault}`);
  }
});
