// What axe-core finds, in both themes, on the smallest screen that a class is likely to have.

import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";

import { drawSquare } from "./drawing.ts";
import { CLASS, expect, SLOW, test } from "./fixtures.ts";

async function expectNothingSerious(page: Page): Promise<void> {
  await expect(page.locator(".fetching")).toHaveCount(0);
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  const found = serious.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary = "" }) => `${id}: ${html.slice(0, 120)} ${failureSummary}`),
  );
  expect.soft(found).toEqual([]);
  expect.soft(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(1280);
}

for (const colorScheme of ["light", "dark"] as const) {
  test.describe(`in the ${colorScheme} theme`, SLOW, () => {
    test.use({ colorScheme, viewport: { width: 1280, height: 720 } });
    test.slow();

    test("a lesson and its panels have no serious finding", async ({ reader, page }) => {
      await reader.open("?variant=serial&set=B%3D32&cycle=999&drawer=timeline");
      await reader.button("Show why").click();
      await expectNothingSerious(page);
      const drawers = ["Timing", "Breakpoints"];
      for (const [index, tab] of [
        "PE (1, 1)",
        "Memory",
        "Listing",
        "Checks",
        "What if",
      ].entries()) {
        await page.locator(".inspector .tabs").getByRole("button", { name: tab }).click();
        for (const drawer of drawers.slice(index, index + 1)) await reader.button(drawer).click();
        await expectNothingSerious(page);
      }
    });

    test("the Tensix chip and its panes have no serious finding", async ({ reader, page }) => {
      await reader.visit("lesson/both-movers?drawer=timing&set=TILES%3D32");
      await expect(page.locator(".patterns")).toHaveAttribute("aria-busy", "false");
      await expectNothingSerious(page);
      await page.locator(".inspector .tabs").getByRole("button", { name: "Host" }).click();
      await expectNothingSerious(page);
    });

    test("the front page and its search have no serious finding", async ({ reader, page }) => {
      await page.goto(reader.site);
      await reader.button("Pause").click();
      await expectNothingSerious(page);
      await page.getByRole("searchbox").fill("glider");
      await expect(page.locator(".results")).toBeVisible();
      await expectNothingSerious(page);
    });

    test("exercises and presenter mode have no serious finding", async ({ reader, page }) => {
      await reader.visit(`lesson/${CLASS}?step=5`);
      await page.getByRole("button", { name: "They are thrown away" }).click();
      await expectNothingSerious(page);
      await reader.button("Next").click();
      await reader.button("Hint").click();
      await reader.button("Solution").click();
      await expectNothingSerious(page);
      await reader.inMenu("Teach", () => reader.button("Present").click());
      await reader.button("Reveal").click();
      await expect(page.locator(".answer")).toBeVisible();
      await expectNothingSerious(page);
    });

    test("the sandbox and the menus have no serious finding", async ({ reader, page }) => {
      await drawSquare(reader);
      await page.getByRole("combobox", { name: "Selected" }).selectOption("PE (0, 0)");
      await reader.inMenu("Teach", async (menu) => {
        await reader.button("Add this moment").click();
        await expect(menu.locator(".moments")).toContainText("Moment 1");
        await expectNothingSerious(page);
      });
      for (const menu of ["Projects", "Share"])
        await reader.inMenu(menu, () => expectNothingSerious(page));
    });
  });
}
