// The decoder of share links, on seeded damage. Node has the same streams as a browser.

import { readFileSync } from "node:fs";
import { deflateSync, inflateSync } from "node:zlib";

import { expect, test } from "@playwright/test";

import { readState } from "../../web/glue/link.ts";

const LINK = readFileSync("tests/formats/link-1.txt", "utf8").trim();
const PIECES = [
  "",
  "z",
  "#",
  "?",
  ".",
  "%",
  "null",
  "1e999",
  "[",
  "]",
  "{",
  "}",
  '"',
  ",",
  "\\u0000",
];

function damaged(text: string, seed: number): string {
  const random = (below: number) => (seed = (seed * 48_271) % 2_147_483_647) % below;
  const at = random(text.length);
  return text.slice(0, at) + (PIECES[random(PIECES.length)] ?? "") + text.slice(at + random(12));
}

const linkOf = (json: string) => `#/share/1.${deflateSync(json).toString("base64url")}z`;

/** Gives whether it opened. */
async function expectFilesOrSentence(link: string): Promise<boolean> {
  const shared = await readState(link).catch((error: unknown) => {
    expect((error as Error).message, link).toMatch(/^This link /);
  });
  const isFile = ([name, content]: unknown[]) =>
    typeof name === "string" &&
    (content === null || typeof content === "string" || content instanceof Uint8Array);
  expect(shared?.files.every(isFile), link).not.toBe(false);
  return shared !== undefined;
}

test("a damaged link gives files or a sentence", async () => {
  const payload = LINK.replace(/.*\/1\./, "").slice(0, -1);
  const json = inflateSync(Buffer.from(payload, "base64url")).toString();
  let opened = 0;
  for (let seed = 1; seed <= 500; seed++) {
    await expectFilesOrSentence(damaged(LINK, seed * 7919));
    opened += Number(await expectFilesOrSentence(linkOf(damaged(json, seed * 7919))));
  }
  expect(opened).toBeGreaterThan(0);
});

test("JSON of another shape is refused", async () => {
  const values = ["null", "0", "false", '"a.w"', "[]", "{}", '{"base64":1}', '["a.w"]'];
  for (const first of values) {
    for (const json of [first, `{"files":${first}}`, `{"files":[${first}]}`])
      await expectFilesOrSentence(linkOf(json));
    for (const second of values)
      await expectFilesOrSentence(linkOf(`{"files":[[${first},${second}]]}`));
  }
});

test("a link at the end of a sentence opens", async () => {
  expect(await readState(`${LINK}).`)).toEqual(await readState(LINK));
});
