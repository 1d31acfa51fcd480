// The dock: narration, the strip of traffic, breakpoints and the timeline.

import type { Locator, Page } from "@playwright/test";

import { expect, test, type Reader } from "./fixtures.ts";

const RULER = 26;
const ROW = 22;

/** A place that lies a share of the way across an element, and some pixels down it. */
async function across(element: Locator, share: number, y: number): Promise<[number, number]> {
  const box = await element.boundingBox();
  if (!box) throw new Error("the element is not shown");
  return [box.x + share * box.width, box.y + y];
}

async function stopWhen(reader: Reader, event: string): Promise<void> {
  await reader.button("Breakpoints").click();
  await reader.page.getByRole("combobox", { name: "Stop when" }).selectOption(event);
  await reader.button("Add").click();
}

/** Plays from the start, far faster than one cycle a frame. */
async function race(reader: Reader): Promise<void> {
  await reader.button("To the start").click();
  for (let press = 0; press < 12; press++) await reader.page.keyboard.press("]");
  await reader.button("Play").click();
}

async function openTimeline(reader: Reader): Promise<Locator> {
  await reader.button("Timeline").click();
  await expect(reader.page.locator(".names")).toContainText("PE (1, 2)");
  return reader.page.locator(".sheet canvas");
}

const linkedLine = (page: Page) => page.locator(".source .line.linked");

test("each step is told in a live region, which is silent while playing", async ({
  reader,
  page,
}) => {
  await reader.open();
  const start = await reader.cycle();
  await expect(reader.narration).toHaveAttribute("aria-live", "polite");
  await page.keyboard.press("ArrowRight");
  await expect(reader.narration).toHaveText(
    new RegExp(`^In cycle ${start.toString()}: PE \\(1, 1\\) sends [\\d.]+ on \\w at block.w:2`),
  );
  await page.keyboard.press("Home");
  await expect(reader.narration).toHaveText("Nothing has happened yet.");
  await page.keyboard.press("Space");
  await expect(reader.narration).toHaveAttribute("aria-live", "off");
});

test("the strip shows the three exchanges, and a click on it seeks", async ({ reader, page }) => {
  await reader.open();
  const bursts = async () => {
    const outline = (await page.locator(".scrubber .traffic").getAttribute("style")) ?? "";
    const corners = [...outline.matchAll(/([\d.]+)% (\d+)%/g)];
    const busy = corners.filter(([, , y]) => y !== "100").map(([, x]) => Number(x));
    return busy.filter((x, index) => x - (busy[index - 1] ?? -Infinity) > 10);
  };
  await expect.poll(bursts).toHaveLength(3);

  await page.mouse.click(...(await across(page.locator(".scrubber"), 0.75, 15)));
  expect((await reader.cycle()) / (await reader.lastCycle())).toBeCloseTo(0.75, 1);
});

test("a frame of a playing run is the picture of its cycle", async ({ reader, page }) => {
  // Wavelets then move in whole cycles, so that a frame can be found again.
  await page.emulateMedia({ reducedMotion: "reduce" });
  await reader.open("?speed=4");
  const look = () =>
    reader.canvas.evaluate((canvas: HTMLCanvasElement) => {
      const { data } =
        canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height) ?? {};
      const rows = Array.from({ length: canvas.height }, (_, y) =>
        (data ?? new Uint8ClampedArray())
          .subarray(4 * canvas.width * y, 4 * canvas.width * (y + 1))
          .reduce((sum, byte, at) => (at % 4 === 3 ? sum + byte / 255 : sum), 0),
      );
      return { cycle: document.querySelector(".counter b")?.textContent ?? "", rows };
    });
  const start = await reader.cycle();
  await reader.button("Play").click();
  await expect.poll(() => reader.cycle()).toBeGreaterThan(start + 2);
  const playing = await look();
  await reader.button("Pause").click();
  await page.getByRole("slider", { name: "Cycle" }).fill(playing.cycle);
  const mostPixelsAmiss = async () => {
    const { rows } = await look();
    return Math.max(...rows.map((covered, y) => Math.abs(covered - (playing.rows[y] ?? 0))));
  };
  expect(Math.max(...playing.rows)).toBeGreaterThan(100);
  await expect.poll(mostPixelsAmiss).toBeLessThan(2);
});

test("the next event and the previous one undo each other", async ({ reader, page }) => {
  await reader.open();
  await page.keyboard.press("Home");
  await page.keyboard.press(".");
  await expect(reader.narration).toContainText("PE (1, 1) begins to compute");
  const first = await reader.cycle();
  expect(first).toBeGreaterThan(1);
  await page.keyboard.press(".");
  await expect.poll(() => reader.cycle()).toBeGreaterThan(first);
  await page.keyboard.press(",");
  await expect.poll(() => reader.cycle()).toBe(first);
  await page.keyboard.press(",");
  await expect(reader.narration).toHaveText("There is no earlier event.");
});

test("Play stops at a line in the cycle that a search finds, and goes on", async ({
  reader,
  page,
}) => {
  await reader.open();
  await reader.button("Stop at line 41").click();
  await race(reader);
  await expect(reader.narration).toHaveText(/^Breakpoint in cycle \d+: .* at block.w:41/);
  await expect(linkedLine(page)).toContainText("<+- u[n][m-1]");
  const hit = await reader.cycle();

  await reader.button("Play").click();
  await expect.poll(() => reader.cycle()).toBeGreaterThan(hit);
  await reader.button("To the start").click();
  await reader.button("Breakpoints (1)").click();
  await reader.button("To the next time that this happens").click();
  await expect.poll(() => reader.cycle()).toBe(hit);

  await reader.button("Set or remove this breakpoint").click();
  await reader.button("Play").click();
  await expect.poll(() => reader.cycle()).toBe(await reader.lastCycle());
});

for (const [lesson, event, told] of [
  ["11-grid-of-blocks", "a core reads a wavelet on color c", /reads .* from c at/],
  ["11-grid-of-blocks", "a core writes to v", /writes .*v\[n=0\]\[m=0\].* at block.w:40/],
  ["space-filling-route", "a switch moves", /moves its \w+ switch/],
] as const) {
  test(`Play stops when ${event}`, async ({ reader, page }) => {
    await page.goto(`${reader.site}#/lesson/${lesson}`);
    await reader.settled();
    await stopWhen(reader, event);
    await race(reader);
    await expect(reader.narration).toContainText("Breakpoint in cycle");
    await expect(reader.narration).toContainText(told);
    await expect(reader.button("Play")).toBeVisible();
  });
}

test("a ghost cell leads to the line and the cycle that wrote it", async ({ reader, page }) => {
  await reader.open();
  await reader.button("Table").click();
  const ghost = page.getByTitle(/^u\[1\]\[5\] =/);
  await ghost.click();
  await reader.button("Last writer").click();
  await expect(reader.narration).toContainText("No core has written this yet");

  await page.getByRole("slider", { name: "Cycle" }).fill("190");
  await expect(ghost).not.toHaveText("0");
  const value = await ghost.innerText();
  await reader.button("Last writer").click();
  await expect(linkedLine(page)).toContainText("right ghosts");
  await expect(ghost).toHaveText(value);
  await reader.button("One cycle back").click();
  await expect(ghost).toHaveText("0");
});

test("the timeline leads to a stall's cycle and line, and follows the selection", async ({
  reader,
  page,
}) => {
  await reader.open("?step=10");
  const tracks = await openTimeline(reader);
  const stall = await across(tracks, 0.9, RULER + ROW / 2);
  await page.mouse.move(...stall);
  await expect(page.getByRole("tooltip")).toContainText("PE (1, 1) waits for room on c");
  await page.mouse.click(...stall);
  await expect(linkedLine(page)).toContainText("c[] <- u[B][e]");
  expect((await reader.cycle()) / (await reader.lastCycle())).toBeCloseTo(0.9, 1);

  await page.keyboard.press("Shift+ArrowUp");
  await expect(reader.button("Tracks of PE (1, 2)")).toHaveAttribute("aria-expanded", "true");
  await reader.button("Tracks of PE (2, 2)").click();
  await expect(reader.button("PE (2, 2)")).toBeVisible();
});

test("the timeline zooms around the playhead, and follows it", async ({ reader, page }) => {
  await reader.open();
  const tracks = await openTimeline(reader);
  const [here, last] = [await reader.cycle(), await reader.lastCycle()];
  await expect(tracks).toHaveAccessibleName(`Timeline of cycles 0 to ${last.toString()}`);
  for (let click = 0; click < 3; click++) await reader.button("Show fewer cycles").click();
  const name = (await tracks.getAttribute("aria-label")) ?? "";
  const [from = NaN, to = NaN] = (name.match(/\d+/g) ?? []).map(Number);
  expect(from).toBeLessThan(here);
  expect(to).toBeGreaterThan(here);
  expect(to - from).toBeLessThan(last / 7);
  await page.keyboard.press("End");
  await expect(tracks).toHaveAccessibleName(new RegExp(`to ${last.toString()}$`));
});

test("a marked interval is told what limits it", async ({ reader, page }) => {
  await reader.open();
  await reader.set("T", "1");
  await reader.set("B", "32");
  await expect(reader.banner).toContainText("4624 values");
  const [tracks, limit] = [await openTimeline(reader), page.locator(".limit")];
  await page.mouse.move(...(await across(tracks, 0.5, 60)));
  await page.mouse.down();
  await page.mouse.move(...(await across(tracks, 0.8, 60)), { steps: 3 });
  await page.mouse.up();
  await expect(limit).toContainText("Computing limits this");

  for (const [cycle, key] of Object.entries({ 110: "i", 200: "o" })) {
    await page.getByRole("slider", { name: "Cycle" }).fill(cycle);
    await page.keyboard.press(key);
  }
  await expect(limit).toContainText("Cycles 110 to 199: The port limits this");
  await reader.button("Clear").click();
  await expect(limit).toContainText("Drag across the tracks");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 } });

  test("neither the timeline nor the breakpoints stick out", async ({ reader, page }) => {
    const width = () => page.evaluate(() => document.documentElement.scrollWidth);
    await reader.open();
    await openTimeline(reader);
    expect(await width()).toBe(360);
    await stopWhen(reader, "a wavelet crosses a link on color a");
    await expect(page.locator(".breakpoints li")).toBeVisible();
    expect(await width()).toBe(360);
  });
});
