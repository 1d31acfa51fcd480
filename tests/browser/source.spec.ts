// What stands beside the lines of the source.

import type { Locator, Page } from "@playwright/test";

import { expect, test } from "./fixtures.ts";

const line = (page: Page, text: string): Locator =>
  page.locator(".source .line", { hasText: text });

test("a lint is underlined and spelled out, and a correct program has none", async ({
  reader,
  page,
}) => {
  await reader.open();
  await reader.button("bench.paint").click();
  await expect(page.locator(".source :is(u, .lint)")).toHaveCount(0);
  await page
    .getByRole("combobox", { name: "Program" })
    .selectOption("Edge rules on two rectangles");
  await expect(page.locator(".source .lint").first()).toContainText("acts on each rectangle");
  await expect(page.locator(".source .line:has(u) + .lint").first()).toBeVisible();
});

test("cycles by line grow with the block, and are those of the marked interval", async ({
  reader,
  page,
}) => {
  await reader.open();
  await reader.button("Cycles by line").click();
  const update = line(page, "<+- u[n][m-1]").locator(".cost");
  const cycles = async () => Number((await update.innerText()).replace(",", ""));
  await expect(page.locator(".file-facts")).toContainText("PE (1, 1), whole run");
  const small = await cycles();
  await reader.set("B", "8");
  // Four times the elements, in twice as many rows.
  await expect.poll(cycles).toBeGreaterThan(2 * small);

  await reader.settled();
  await page.keyboard.press("o");
  await expect(page.locator(".file-facts")).toContainText("marked cycles");
  await expect(line(page, "right edge").locator(".cost")).toBeVisible();
  await expect(update).toHaveCount(0);
});

test("a deadlock's lines say how many PEs wait, until the playhead goes back", async ({
  reader,
  page,
}) => {
  await reader.open("?step=10");
  await expect(line(page, "top edge").locator(".badge")).toHaveText("1");
  await expect(line(page, "top edge")).toContainText("1 PE waits");
  await expect(line(page, "left edge")).toContainText("2 PEs wait");
  await page.keyboard.press("Home");
  await expect(page.locator(".source .stuck")).toHaveCount(0);
});

test("a selected PE's rules are tagged in the layout", async ({ reader, page }) => {
  await reader.open();
  await reader.button("bench.paint").click();
  const tags = page.locator(".source .tag");
  await expect(tags).toHaveCount(8);
  await reader.button("Show only color a").click();
  await expect(tags).toHaveText([/^a/, /^a/]);
});
