import { readFileSync } from "node:fs";

import { expect, SLOW, test, type Reader } from "./fixtures.ts";

const COLOR_A = [0x00, 0x72, 0xb2];

const catalog = JSON.parse(readFileSync("dist/lessons.json", "utf8")) as [string, string][];

/** How far right the foremost wavelet of color `a` is, of those on the link in the middle. */
async function foremostWavelet(reader: Reader): Promise<number> {
  const width = (await reader.canvas.boundingBox())?.width ?? 0;
  const dots = await reader.blobs(COLOR_A, 7);
  return Math.max(...dots.map(({ x }) => x).filter((x) => Math.abs(x - width / 2) < width / 10));
}

test("it plays, wavelets move, and at B = 8 the field matches bit for bit", async ({ reader }) => {
  await reader.open();
  await expect(reader.banner).toContainText("bit for bit");
  const picture = () => reader.blobs(COLOR_A, 3);
  await expect.poll(picture).not.toEqual([]);
  const [cycle, paused, last] = [await reader.cycle(), await picture(), await reader.lastCycle()];

  await reader.button("Play").click();
  await expect.poll(() => reader.cycle()).toBeGreaterThan(cycle + 1);
  await expect.poll(picture).not.toEqual(paused);
  await reader.button("Pause").click();

  await reader.set("B", "8");
  await expect(reader.page.locator(".prose")).toContainText("8 × 8");
  await expect(reader.banner).toContainText(/finishes.*grid\.u.*bit for bit/);
  expect(await reader.lastCycle()).toBeGreaterThan(last);
});

test("a wavelet is further along its link one cycle later", async ({ reader }) => {
  await reader.open("?step=2");
  await expect.poll(() => foremostWavelet(reader)).toBeGreaterThan(0);
  const halfway = await foremostWavelet(reader);
  await reader.button("One cycle forward").click();
  await expect.poll(() => foremostWavelet(reader)).toBeGreaterThan(halfway + 20);
  await reader.button("One cycle back").click();
  await expect.poll(() => foremostWavelet(reader)).toBe(halfway);
});

for (const [id] of catalog) {
  test(
    `every step of ${id} finds its moment, lines and figures`,
    SLOW,
    async ({ reader, page }) => {
      // Predictions then open at their moments, without a run-up.
      await page.emulateMedia({ reducedMotion: "reduce" });
      test.slow();
      await page.goto(`${reader.site}#/lesson/${id}`);
      const marks = page.getByRole("button", { name: /^Step \d+:/ });
      await expect(marks.first()).toBeVisible();
      for (const [index, mark] of (await marks.all()).entries()) {
        if (index > 0) await reader.button("Next").click();
        await expect(mark).toHaveAttribute("aria-pressed", "true");
        await expect(reader.banner).toHaveAttribute("aria-busy", "false", { timeout: 120_000 });
        // `fabricscope check` sees to it that only a step about an error has no run.
        if (!(await reader.banner.innerText()).startsWith("The program was rejected")) {
          await expect(page.locator(".guide")).toHaveAttribute("data-cue", /\d/);
          const cue = Number(await page.locator(".guide").getAttribute("data-cue"));
          await expect.poll(() => reader.cycle(), { intervals: [20] }).toBe(cue);
        }
        await expect(page.locator(".figure.unknown")).toHaveCount(0);
        await expect(page.locator(".prose")).not.toContainText("{{");
        const taught = page.locator(".taught");
        // The line at which a run is stuck goes first, so it need not be the first of them.
        const isAnyInView = () =>
          taught.evaluateAll((lines) => {
            const pane = lines[0]?.closest(".code")?.getBoundingClientRect();
            const tops = lines.map((line) => line.getBoundingClientRect().top);
            return !pane || tops.some((top) => top >= pane.top - 1 && top < pane.bottom);
          });
        await expect.poll(isAnyInView).toBe(true);
      }
      await expect(page.locator(".step-buttons button").last()).toBeDisabled();
    },
  );
}

test("a bad or rejected value is explained, and the last run stays", async ({ reader, page }) => {
  await reader.open();
  const last = await reader.lastCycle();
  await reader.set("W", "0");
  await expect(reader.banner).toContainText("W must be a whole number from 1 to 1,022");
  await reader.set("B", "77");
  await expect(reader.banner).toContainText("rejected");
  await reader.button("Details").click();
  await expect(page.locator(".panel")).toContainText("memory-exceeded");
  await page.keyboard.press("End");
  await expect.poll(() => reader.cycle()).toBe(last);
  await expect(page.getByRole("spinbutton", { name: /^W:/ })).toHaveValue("2");

  await reader.button("Restore").click();
  await expect(reader.banner).toContainText("finishes");
});

test("a new run cancels one that would take hours", async ({ reader, page }) => {
  await reader.open();
  await reader.set("T", "10000");
  await reader.set("W", "200");
  await reader.set("H", "200");
  await expect(reader.canvas).toHaveAccessibleName(/202 by 202/);
  await expect(reader.banner).toContainText("Running");
  await page.getByRole("combobox", { name: "Row" }).selectOption("b8");
  await expect(reader.banner).toContainText("bit for bit");
  await expect(reader.canvas).toHaveAccessibleName(/5 by 4/);
});

test("the timing has a bar for each block, and a point for each run", async ({ reader, page }) => {
  await reader.open();
  await reader.button("Timing").click();
  await expect(page.locator(".pe-bar")).toHaveCount(4);
  await expect(page.locator(".sweep")).toContainText("in 9 runs");
  // Each of the two lines also has a ring, for the run on the screen.
  await expect(page.locator(".chart circle")).toHaveCount(2 * (9 + 1));
});
