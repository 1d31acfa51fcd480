// What a block says: attributes, and then files that each start with `--- NAME`.

import { IDENTITY, MANNER, VIEW } from "../../glue/embed/attributes.ts";
import type { Fence } from "./fences.ts";

const ATTRIBUTES = [...IDENTITY, ...VIEW, ...MANNER, "id", "class", "style", "expect"];
const ATTRIBUTE = /([\w-]+)(?:=(?:"([^"]*)"|'([^']*)'|([^\s"']+)))?(?=\s|$)|\S+/g;
const FILE_HEADING = /^--- +(\S+)\s*$/;

export interface Block {
  /** For the element. */
  attributes: Map<string, string>;
  expect: string;
  /** `offset` counts the lines from the opening fence to the file's heading. */
  files: { name: string; text: string; offset: number }[];
}

export function readBlock({ info, body }: Fence): Block {
  const attributes = new Map<string, string>();
  const files: Block["files"] = [];
  for (const [offset, line] of [info, ...body.split("\n")].entries()) {
    const [name, file] = [FILE_HEADING.exec(line)?.[1], files.at(-1)];
    if (files.some((it) => it.name === name)) throw new Error(`\`${line}\` comes twice`);
    if (name) files.push({ name, text: "", offset });
    else if (file) file.text += `${line}\n`;
    else readAttributes(line, attributes);
  }
  for (const file of files) file.text = `${file.text.trimEnd()}\n`;
  const expect = attributes.get("expect") ?? "finished";
  attributes.delete("expect");
  return { attributes, expect, files };
}

function readAttributes(line: string, attributes: Map<string, string>): void {
  for (const [whole, name = "", doubleQuoted, singleQuoted, bare] of line.matchAll(ATTRIBUTE)) {
    if (!ATTRIBUTES.includes(name)) {
      throw new Error(
        `\`${whole}\` is not an attribute, and no line such as \`--- bench.paint\` has begun a file` +
          `\n  hint: the attributes are ${ATTRIBUTES.join(", ")}`,
      );
    }
    if (attributes.has(name)) throw new Error(`\`${name}\` comes twice`);
    attributes.set(name, doubleQuoted ?? singleQuoted ?? bare ?? "");
  }
}
