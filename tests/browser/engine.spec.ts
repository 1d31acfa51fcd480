// `dist/engine.js`, in Node and in a browser.

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

import type * as Engine from "../../web/glue/engine.ts";
import { expect, HALO, program, test } from "./fixtures.ts";

const FOLDER = `tutorial/main-4-grids/${HALO}`;

const files = Object.fromEntries(
  readdirSync(FOLDER).map((name) => [name, readFileSync(`${FOLDER}/${name}`, "utf8")]),
);
const rows = files["test.rc"]?.match(/^\w+/gm) ?? [];

const inNode = () => import(pathToFileURL("dist/engine.js").href) as Promise<typeof Engine>;

function natively(...flags: string[]): Engine.Report {
  const { stdout } = spawnSync(program("FABRICSCOPE"), ["run", FOLDER, "--json", ...flags]);
  return JSON.parse(stdout.toString()) as Engine.Report;
}

test("wasm and the command line give the same report for every row", async () => {
  const { run } = await inNode();
  const hashes = new Set<string>();
  for (const row of rows) {
    const report = await run(files, { row, get: ["grid.u"] });
    expect(report).toEqual(natively("--row", row, "--get", "grid.u"));
    hashes.add(report.state_hash);
  }
  expect(rows.length).toBeGreaterThan(1);
  expect(hashes.size).toBe(rows.length);
});

test("it takes numbers to set, typed arrays to load and a cycle cap", async () => {
  const { run } = await inNode();
  // One point with its ghosts, as a view into the middle of a larger buffer.
  const block = new Float32Array([9, 0, 0, 0, 0, 2.5, 0, 0, 0, 0]).subarray(1);
  const set = { B: 1, W: 1, H: 1 };
  const report = await run(files, { set, load: { "grid.u": block }, get: ["grid.u"], cycles: 5 });
  expect(report.verdict.kind).toBe("cycle-cap");
  expect(report.symbols["grid.u"]?.values).toEqual([...block]);
  expect((await run({})).verdict.kind).toBe("rejected");
});

// In wasm it is the host that composes accents, which the native tests do not reach.
test("a name is the same whether its accent is composed or not", async () => {
  const { run } = await inNode();
  const kernel = Object.keys(files).find((name) => name.endsWith(".w") && name !== "reference.w");
  const extra = "sp caf\u00e9;\nfunction unused() { cafe\u0301 \u2190 1; }\n";
  const report = await run({ ...files, [String(kernel)]: extra + String(files[String(kernel)]) });
  expect(report.verdict.kind).toBe("finished");
});

test("it runs in a browser too", async ({ reader, page }) => {
  await page.goto(reader.site);
  const hash = await page.evaluate(
    async ({ url, files }) => {
      const { run } = (await import(url)) as typeof Engine;
      return (await run(files)).state_hash;
    },
    { url: `${reader.site}engine.js`, files },
  );
  expect(hash).toBe(natively().state_hash);
});
