// What a visit really fetches.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import type { Page } from "@playwright/test";

import { expect, HALO, type Reader } from "./fixtures.ts";
import { test } from "./hosting.ts";

/** In gzipped bytes. The build holds the files that it expects here to the same. */
const LIMIT = 700_000;

/** The largest, and one with a vector-step loop, whose strip is fetched on demand. */
const HEAVIEST = ["stuck-programs", "vector-step"];

/** Collects the site's files that the page and its workers ask for. */
function watch(page: Page, site: string): Set<string> {
  const files = new Set<string>();
  page.context().on("request", (request) => {
    if (request.url().startsWith(site)) files.add(request.url().replace(site, ""));
  });
  return files;
}

const chunks = (files: Set<string>) =>
  [...files]
    .flatMap((file) => /(?:split_|on-demand\/)(\w+)\.(?:wasm|js)$/.exec(file)?.[1] ?? [])
    .sort();

async function expectToPlayWithinBudget(reader: Reader, files: Set<string>): Promise<void> {
  await expect(reader.banner).toContainText(/finishes|Starved/);
  await reader.page
    .getByRole("combobox", { name: "Speed" })
    .selectOption({ label: "256 cycles/s" });
  await reader.button("Play").click();
  await expect.poll(() => reader.cycle()).toBe(await reader.lastCycle());
  expectWithinBudget(files);
}

function expectWithinBudget(files: Set<string>): void {
  expect([...files]).toContain("worker.wasm.xz");
  expect([...files].filter((file) => /tensix|python/.test(file))).toEqual([]);
  const sizes = [...files].map((file) => gzipSync(readFileSync(`dist/${file}`), { level: 9 }));
  expect(sizes.reduce((sum, { length }) => sum + length, 0)).toBeLessThan(LIMIT);
}

test("the page opens and plays within the budget", async ({ reader, page }) => {
  const files = watch(page, reader.site);
  await reader.open();
  await expectToPlayWithinBudget(reader, files);
  expect(chunks(files)).toEqual([]);
});

test("so does the first lesson, with its values on the grid", async ({ reader, page }) => {
  const files = watch(page, reader.site);
  await reader.visit("lesson/01-first-kernel");
  await expectToPlayWithinBudget(reader, files);
  expect(chunks(files)).toEqual(["shades"]);
});

test("the front page plays within the budget", async ({ reader, page }) => {
  const files = watch(page, reader.site);
  await page.goto(`${reader.site}index.html`);
  await expect(reader.button("Pause")).toBeVisible();
  expectWithinBudget(files);
});

for (const lesson of HEAVIEST) {
  test(`a demo of ${lesson} plays within the budget`, async ({ hosting, reader, page }) => {
    const files = watch(page, reader.site);
    await hosting.open(`<fabric-scope lesson="${lesson}"></fabric-scope>`);
    await expectToPlayWithinBudget(reader, files);
  });
}

test("a tool's code is fetched when it is first used", async ({ reader, page }) => {
  const files = watch(page, reader.site);
  await reader.open();
  await page.locator(".inspector").getByRole("button", { name: "Checks" }).click();
  await expect(page.locator(".panel")).toContainText("bit for bit");
  await reader.button("Why").click();
  expect(chunks(files)).toEqual(["panels"]);

  await reader.button("Timeline").click();
  await expect(page.locator(".names")).toContainText("µt0");
  expect(chunks(files)).toEqual(["panels", "studies", "time"]);

  await reader.editor("block.w");
  expect(chunks(files)).toEqual(["editing", "editor", "panels", "studies", "time"]);
});

test("a pane that could not be fetched can be tried again", async ({ page, site }) => {
  await page.route("**/split_time.wasm", (route) => route.abort(), { times: 1 });
  await page.goto(`${site}#/lesson/${HALO}`);
  await page.getByRole("button", { name: "Timeline" }).click();
  await expect(page.getByRole("alert")).toContainText("could not be fetched");
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.locator(".names")).toContainText("µt0");
});

for (const chunk of ["studies", "overlays"]) {
  test(`the page says so when the ${chunk} could not be fetched`, async ({ page, site }) => {
    await page.context().route(`**/split_${chunk}.wasm`, (route) => route.abort(), { times: 1 });
    await page.goto(`${site}#/lesson/${HALO}`);
    await page.getByRole("combobox", { name: "Show" }).selectOption("Stalls");
    await expect(page.getByRole("status")).toContainText("The engine stopped");
    await page.getByRole("button", { name: "Run again" }).click();
    await expect(page.getByRole("group", { name: "Legend" })).toContainText("100% of cycles");
  });
}
