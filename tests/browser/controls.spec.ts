import { readFileSync } from "node:fs";

import { expect, HALO, test } from "./fixtures.ts";

const FOLDER = `tutorial/main-4-grids/${HALO}`;
const COLOR_A = [0x00, 0x72, 0xb2];
const COLOR_B = [0xd4, 0x88, 0x00];

test("the keyboard drives the transport", async ({ reader, page }) => {
  await reader.open();
  const expectCycle = (cycle: number) => expect.poll(() => reader.cycle()).toBe(cycle);
  await page.keyboard.press("Home");
  await expectCycle(0);
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"]) {
    await page.keyboard.press(key);
  }
  await expectCycle(2);

  // A button that the mouse has pressed must not keep Space for itself.
  await reader.button("Fit").click();
  await page.keyboard.press("Space");
  await expect(reader.button("Pause")).toBeVisible();
  for (let press = 0; press < 12; press++) await page.keyboard.press("]");
  await expectCycle(await reader.lastCycle());
  await expect(reader.button("Play")).toBeVisible();

  await page.getByRole("slider", { name: "Cycle" }).fill("50");
  await page.keyboard.press("ArrowRight");
  await expectCycle(51);
});

test("selecting a PE shows its kernel and marks its threads", async ({ reader, page }) => {
  await reader.open();
  await expect(page.locator(".line.running", { hasText: "main" })).toContainText("parallel");
  await expect(page.locator(".line.running", { hasText: "µt0" })).toContainText("a[] <- u[e][B]");
  await page.keyboard.press("Shift+ArrowLeft");
  await expect(reader.button("PE (0, 1)")).toBeVisible();
  await expect(reader.button("moat.w")).toHaveAttribute("aria-pressed", "true");

  const { width, height } = (await reader.canvas.boundingBox()) ?? { width: 0, height: 0 };
  const clickAbove = (x: number) =>
    reader.canvas.click({ position: { x: width / 2 + x, y: height / 2 - 75 } });
  await clickAbove(75);
  await expect(reader.button("PE (2, 2)")).toBeVisible();

  await page.mouse.down();
  const box = await reader.canvas.boundingBox();
  await page.mouse.move((box?.x ?? 0) + width / 2 + 225, (box?.y ?? 0) + height / 2 - 75);
  await page.mouse.up();
  await clickAbove(75);
  await expect(reader.button("PE (1, 2)")).toBeVisible();
});

test("the legend isolates a color", async ({ reader }) => {
  await reader.open();
  await reader.button("Show only color b").click();
  await expect.poll(() => reader.blobs(COLOR_A, 1)).toEqual([]);
  expect(await reader.blobs(COLOR_B, 1)).not.toEqual([]);
  await reader.button("Show only color b").click();
  await expect.poll(() => reader.blobs(COLOR_A, 1)).not.toEqual([]);
});

test("a line's link survives a reload", async ({ reader, page }) => {
  await reader.open("?step=2");
  await reader.button("bench.paint").click();
  await page.getByRole("link", { name: "50", exact: true }).click();
  await expect(page).toHaveURL(/\?step=2&file=bench\.paint&line=50$/);
  await page.reload();
  await reader.settled();
  const line = readFileSync(`${FOLDER}/bench.paint`, "utf8").split("\n")[49] ?? "";
  await expect(page.locator(".line.linked .pieces")).toHaveText(line);
  await expect(page.locator(".line.linked")).toBeInViewport();
});

test("a damaged link still opens something", async ({ reader, page }) => {
  await reader.open("?step=999&file=%E0%3Cb%3E&line=-1");
  await expect(page.getByRole("link", { name: "Next lesson" })).toBeVisible();
  await page.goto(`${reader.site}index.html#/lesson/no-such-lesson`);
  await expect(page.getByRole("alert")).toContainText("no lesson at this address");
  await page.getByRole("link", { name: "The course" }).click();
  await page.getByRole("heading", { name: "11 Halo exchange" }).getByRole("link").click();
  await reader.settled();
});

test("a download is the file as it stands in the folder", async ({ reader, page }) => {
  await reader.open();
  const started = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download" }).click();
  const download = await started;
  expect(download.suggestedFilename()).toBe("block.w");
  expect(readFileSync(await download.path())).toEqual(readFileSync(`${FOLDER}/block.w`));
});

test("the theme follows the system until the reader chooses", async ({ reader, page }) => {
  const expectTheme = (theme: string) =>
    expect(page.locator(".workspace")).toHaveCSS("color-scheme", theme);
  await reader.open();
  await page.emulateMedia({ colorScheme: "dark" });
  await expectTheme("dark");
  await expect.poll(() => reader.blobs(COLOR_A, 1)).toEqual([]);
  await reader.button("Switch between light and dark").click();
  await page.reload();
  await expectTheme("light");
});

test("an engine that fails can be started again", async ({ page, site }) => {
  const broken = { contentType: "text/javascript", body: "throw new Error('broken')" };
  await page.route("**/worker.js", (route) => route.fulfill(broken), { times: 1 });
  await page.goto(`${site}#/lesson/${HALO}`);
  await expect(page.getByRole("status")).toContainText("The engine stopped");
  await page.getByRole("button", { name: "Run again" }).click();
  await expect(page.getByRole("status")).toContainText("bit for bit");
});

test("an engine that no longer listens is replaced", async ({ reader, page }) => {
  await reader.open();
  await page.workers()[0]?.evaluate(() => (onmessage = null));
  const replaced = page.waitForEvent("worker");
  await reader.set("W", "3");
  await replaced;
  await expect(reader.banner).toContainText("bit for bit");
  await expect(reader.canvas).toHaveAccessibleName(/5 by 4/);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, deviceScaleFactor: 2 });

  test("nothing sticks out, and the canvas has every pixel", async ({ reader, page }) => {
    await reader.open();
    await reader.button("Timing").click();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await expect(reader.canvas).toHaveAttribute("width", "720");
  });
});
