// Programs that come with a Makefile, and the forms that they use.

import { cpSync, mkdirSync } from "node:fs";

import { expect, type Reader, test } from "./fixtures.ts";

async function expectDoubled(reader: Reader): Promise<void> {
  await expect(reader.page).toHaveURL(/#\/project\//);
  await expect(reader.banner).toContainText("finish");
  await reader.button("Memory").click();
  await reader.page.getByRole("slider", { name: "Cycle" }).press("End");
  await expect(reader.page.locator(".panel")).toContainText(/0\s*2\s*4\s*6/);
}

test("an image of format 1 opens with its data", async ({ reader }) => {
  await reader.open();
  await reader.pick("Open a zip…", "tests/formats/image-1.img");
  await expectDoubled(reader);
});

test("a folder in which make has run opens as its image", async ({ reader }) => {
  const folder = test.info().outputPath("made");
  mkdirSync(`${folder}/test-smoke`, { recursive: true });
  cpSync("tests/formats/image-1.img", `${folder}/test-smoke/bench.img`);
  cpSync("examples/grid-dot/Makefile", `${folder}/Makefile`);
  await reader.open();
  await reader.pick("Open a folder…", folder);
  await expectDoubled(reader);
});

test("a PE shows its FIFOs and filters", async ({ reader, page }) => {
  await reader.open();
  await reader.pick("Open a folder…", "crates/fuzz/seeds/channels");
  await expect(page).toHaveURL(/#\/project\//);
  await page.goto(`${page.url().replace(/\?.*/, "")}?select=3,0&panel=pe&cycle=0`);
  const channels = page.locator(".channels");
  await expect(channels).toContainText("0/4");
  await expect(channels).toContainText("passes, at 0");
  await page.getByRole("slider", { name: "Cycle" }).press("End");
  await expect(channels).toContainText("passes, at 0");
  await expect(channels.getByTitle("The oldest value is at place 2")).toBeVisible();
});
