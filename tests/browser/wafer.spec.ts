// Fabrics too large to see at once, or to copy.

import { expect, type Reader, SLOW, test } from "./fixtures.ts";

const LESSON = "lesson/weak-scaling";
const WAITING_FOR_DATA = [0xe9, 0xb9, 0x49];

/** How many of the grid's pixels are well inside a patch of waiting PEs. */
const waiting = async (reader: Reader) => (await reader.blobs(WAITING_FOR_DATA, 2)).length;

async function goTo({ page }: Reader, place: string): Promise<void> {
  await page.getByLabel("Go to PE").fill(place);
  await page.keyboard.press("Enter");
}

test("a large fabric has gauges, a map and a way to any PE", async ({ reader, page }) => {
  await reader.visit(`${LESSON}?step=4`);
  await expect.poll(() => waiting(reader)).toBeGreaterThan(1000);
  await expect(page.getByRole("group", { name: "Legend" })).toContainText("waits for data");
  await page.getByRole("combobox", { name: "Show" }).selectOption("Traffic");
  await expect.poll(() => waiting(reader)).toBe(0);

  const map = page.getByRole("img", { name: "Map of the whole fabric" });
  await expect(map).toBeHidden();
  await goTo(reader, "128, 0");
  await expect(page.locator(".go-to:invalid")).toBeVisible();
  await goTo(reader, "100, 20");
  await expect(reader.button("100, 20")).toBeVisible();
  await map.click({ position: { x: 14, y: 14 } });
  await expect(page).toHaveURL(/camera=1\d{4}%2C11\d{4}/);
});

test("a run that cannot fit is refused with its size", async ({ reader }) => {
  await reader.visit(`${LESSON}?set=W=762 H=1172 N=1000`);
  await expect(reader.banner).toContainText(/762 × 1172 PEs takes about [\d,]+ MB/);
});

test(
  "a whole wafer is live, stops, and opens anywhere in any cycle",
  SLOW,
  async ({ reader, page }) => {
    test.slow();
    await page.goto(`${reader.site}#/${LESSON}?step=7`);
    await expect.poll(() => waiting(reader), { timeout: 120_000 }).toBeGreaterThan(1000);
    await reader.button("Stop").click();
    await expect(reader.banner).toContainText("Stopped");
    await reader.button("Go on").click();
    await expect(reader.banner).toContainText("checks pass", { timeout: 120_000 });
    // The step's moment is half way through the run, and lies between two kept pictures.
    await expect(page.locator(".age")).toContainText(/As of cycle 5,\d{3}/);

    await goTo(reader, "700, 1100");
    await page.getByRole("slider", { name: "Cycle" }).fill("2000");
    await expect(page.locator(".panel")).toContainText(/waits for/);
    await reader.button("Timeline").click();
    await expect(page.locator(".names")).toContainText("(700, 1100)");
  },
);

test(
  "a step quotes nothing of the last step's run while its own is built",
  SLOW,
  async ({ reader, page }) => {
    await reader.visit(`${LESSON}?step=6`);
    await reader.button("Next").click();
    const sentence = page.getByText("This is every PE of a wafer");
    expect(await sentence.textContent()).toMatch(/wafer: (…|893,064) of them/);
  },
);
