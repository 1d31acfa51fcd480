import { CLASS, expect, test } from "./fixtures.ts";

test.use({ viewport: { width: 1280, height: 720 } });

test("one key goes through the whole class, and every screen fits", async ({ reader, page }) => {
  test.slow();
  await page.emulateMedia({ reducedMotion: "reduce" });
  await reader.visit(`lesson/${CLASS}`);
  await reader.inMenu("Teach", () => reader.button("Present").click());
  const [click, prose] = [page.locator(".advance"), page.locator(".prose")];
  const count = await page.getByRole("button", { name: /^Step \d+:/ }).count();
  const expectToFit = async () => {
    await expect(page.locator(".banner")).toHaveAttribute("aria-busy", "false");
    await expect(page.locator(".fetching, .figure.unknown:visible")).toHaveCount(0);
    await expect.poll(() => prose.evaluate((it) => it.scrollHeight - it.clientHeight)).toBe(0);
    const size = await prose.evaluate((it) => parseFloat(getComputedStyle(it).fontSize));
    expect(size).toBeGreaterThan(18);
  };
  for (let step = 1; step <= count; step++) {
    await expect(page.locator(".guide")).toContainText(`Step ${String(step)} of`);
    await expectToFit();
    await expect(page.locator(".answer, .notes:visible")).toHaveCount(0);
    if ((await click.textContent()) === "Reveal") {
      await page.keyboard.press("PageDown");
      await expect(page.locator(".answer")).toBeVisible();
      await expectToFit();
    }
    if ((await click.textContent()) === "Run") {
      await page.keyboard.press("PageDown");
      await expect(click).toHaveText("Skip");
      await page.keyboard.press("PageDown");
      await expect(reader.banner).toBeVisible();
    }
    await expect(click).toHaveText("Next");
    await page.keyboard.press("PageDown");
  }
  await expect(click).toBeDisabled();
});

test("a clicker goes back and blanks, and another window follows", async ({ reader, page }) => {
  const desk = await page.context().newPage();
  await desk.goto(`${reader.site}index.html#/lesson/${CLASS}`);
  await desk.getByText("Notes for the lecturer").click();
  await reader.visit(`lesson/${CLASS}?step=14&present`);
  await expect(page.locator(".banner")).toBeHidden();
  await page.keyboard.press("PageUp");
  await expect(desk.getByRole("heading", { name: "The input queue fills" })).toBeVisible();
  await expect(desk.getByText("Misconception")).toBeVisible();

  await page.keyboard.press("b");
  await expect(page.locator(".blanked")).toHaveCount(1);
  await page.keyboard.press("PageDown");
  await expect(page.locator(".blanked")).toHaveCount(0);
  await expect(page).toHaveURL(/step=13&present$/);
  await page.keyboard.press("Escape");
  await expect(reader.button("Teach")).toBeVisible();
});
