import type { Locator } from "@playwright/test";

import { expect, test, type Reader } from "./fixtures.ts";

async function openVectorLesson(reader: Reader, step: number): Promise<void> {
  await reader.page.goto(`${reader.site}#/lesson/vector-step?step=${step.toString()}`);
  await reader.settled();
}

const pixels = (canvas: Locator) => canvas.evaluate((it: HTMLCanvasElement) => it.toDataURL());

test("a vector step packs the flagged lanes at its cursor", async ({ reader, page }) => {
  await openVectorLesson(reader, 3);
  const steps = page.getByRole("region", { name: "Vector step" });
  await expect(steps).toContainText("Step 1 of 4");
  await expect(steps.locator(".lane")).toHaveCount(16);
  await expect(steps.locator(".flag:is(.set, .clear)")).toHaveCount(16);
  await expect(steps).toContainText("cursor at 0");
  const flagged = await steps.locator(".flag.set").count();

  await page.getByRole("slider", { name: "Cycle" }).fill(String((await reader.cycle()) + 10));
  await expect(steps).toContainText("Step 2 of 4");
  await expect(steps).toContainText(`cursor at ${flagged.toString()}`);
  await page.keyboard.press("End");
  await expect(steps).toContainText("not in a hardware vector-step loop");
});

test("the listing and the source mark each other's lines", async ({ reader, page }) => {
  await openVectorLesson(reader, 3);
  const [listing, source] = [page.locator(".listing"), page.locator(".source")];
  await expect(listing.locator(".running")).toContainText("lddwds");

  await listing.getByRole("button", { name: /sub16/ }).first().click();
  await expect(source.locator(".linked")).toContainText("d[j] <- a[i] - b[i]");
  await source.locator(".line", { hasText: "walk[] <+-" }).getByRole("link").click();
  await expect(listing.locator(".linked", { hasText: "fmacs" })).toBeInViewport();
});

test("memory is a table, a heat map and a field, in the present cycle", async ({
  reader,
  page,
}) => {
  await reader.open();
  await reader.button("Table").click();
  await page.keyboard.press("Home");
  const ghost = page.getByTitle(/^u\[1\]\[5\] =/);
  await expect(page.locator(".values .cell")).toHaveCount(36);
  await expect(ghost).toHaveText("0");
  await page.keyboard.press("End");
  await expect(ghost).not.toHaveText("0");

  const map = page.locator(".heat canvas");
  await reader.button("Heat map").click();
  await expect(map).toHaveAttribute("width", "6");
  await reader.button("All PEs").click();
  await expect(map).toHaveAttribute("width", "8");
  await map.hover({ position: { x: 2, y: 2 } });
  await expect(page.locator(".heat-key")).toContainText("(0, 7), on PE (1, 2) =");
  const smoothed = await pixels(map);
  await page.keyboard.press("Home");
  await expect.poll(() => pixels(map)).not.toBe(smoothed);
});

test("the budget follows the block's size", async ({ reader, page }) => {
  await reader.open();
  await reader.button("Budget").click();
  await expect(page.getByRole("row", { name: /^Input queues/ })).toHaveText(/4\s*4\s*8/);
  await reader.set("B", "10");
  await expect(page.getByRole("row", { name: /^u / })).toHaveText(/0x0000\s*288/);
});

test("the table of rows runs them all, with the chosen program", async ({ reader, page }) => {
  await reader.open();
  await reader.button("Rows").click();
  await expect(page.locator(".rows")).toContainText("4 of 4 rows pass");
  await reader.button("Show row b16").click();
  await expect(page.getByRole("spinbutton", { name: /^B:/ })).toHaveValue("16");
  await page.getByRole("combobox", { name: "Program" }).selectOption({ index: 2 });
  await expect(page.locator(".rows")).toContainText("0 of 4 rows pass");
});

test("the title leads to the other lessons", async ({ reader, page }) => {
  await reader.open();
  await page
    .getByRole("combobox", { name: "Lesson" })
    .selectOption("#/lesson/variable-length-exchange");
  await expect(page).toHaveURL(/variable-length-exchange/);
  await reader.button("Rows").click();
  await expect(page.getByRole("row", { name: /held/ })).toContainText(/pass\s*starved/);
});
