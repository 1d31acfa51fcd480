import type { Page } from "@playwright/test";

import { expect, SLOW, test, type Reader } from "./fixtures.ts";

const BLOCKED = [0xb3, 0x26, 0x1e];

async function choose(page: Page, program: string): Promise<void> {
  await page.getByRole("combobox", { name: "Program" }).selectOption(program);
}

async function openSerialExchange(reader: Reader): Promise<void> {
  await reader.open();
  await choose(reader.page, "Serial exchange");
  await expect(reader.banner).toContainText("only because the buffers are large enough");
  await reader.set("B", "32");
  await expect(reader.banner).toContainText("Deadlock at cycle");
}

test("a deadlock leads to its line, and back to the first full queue", async ({ reader, page }) => {
  await openSerialExchange(reader);
  expect(await reader.blobs(BLOCKED, 7)).toEqual([]);

  await reader.button("Show why").click();
  await expect.poll(() => reader.cycle()).toBe(await reader.lastCycle());
  await expect(page.locator(".waits li")).toHaveCount(2);
  await expect(page.locator(".line.waiting .badge")).toHaveCount(2);
  await expect(page.locator(".fix")).toContainText("Receive while you send");
  await expect(page.locator(".others")).toContainText("only wait on these");
  await expect.poll(() => reader.blobs(BLOCKED, 7)).not.toEqual([]);

  await page.locator(".waits li").last().getByRole("button", { name: "block.w" }).click();
  await expect(page.locator(".line.linked")).toContainText("d[] <- u[1][e]");
  await expect(reader.button("PE (1, 2)").first()).toHaveClass(/tab/);

  await reader.button(/^The first queue fills in cycle \d+$/).click();
  await expect(page.locator(".line.linked")).toContainText("a[] <- u[e][B]");
  await reader.button("PE (1, 1)").first().click();
  const full = page.locator(".buffers .blocked");
  await expect(full).toHaveText(["8/8"]);
  const filled = await reader.cycle();
  expect(filled).toBeLessThan((await reader.lastCycle()) / 2);
  await page.getByRole("slider", { name: "Cycle" }).fill(String(filled - 1));
  await expect(full).toHaveCount(0);
});

test("a waiting thread is traced to its root in mid-run", async ({ reader, page }) => {
  await openSerialExchange(reader);
  await reader.button("PE (1, 1)").click();
  await page.getByRole("slider", { name: "Cycle" }).fill("145");
  await reader.button("Why?").click();
  const waits = page.locator(".waits li");
  await expect(waits.first()).toContainText("PE (1, 1) cannot send on c");
  await expect(waits.last()).toContainText("PE (1, 2)");
  await page.getByRole("slider", { name: "Cycle" }).fill("20");
  await expect(page.locator(".panel")).toContainText("does not wait in cycle 20");
});

test("a click on a wavelet follows it from line to line", async ({ reader, page }) => {
  await reader.open();
  await expect.poll(() => reader.blobs([0x00, 0x72, 0xb2], 4)).not.toEqual([]);
  const [dot] = await reader.blobs([0x00, 0x72, 0xb2], 4);
  await reader.canvas.click({ position: dot });
  await expect(page.locator(".panel")).toContainText(/sends .* at block.w:24 .* reads it at /);
  await page.locator(".itinerary tr").last().getByRole("button").first().click();
  await expect(page.locator(".line.linked")).toContainText("a[]");
  await reader.button("Stop following").click();
  await expect(page.locator(".itinerary")).toHaveCount(0);
});

test("a livelock shows its wavelet, and a color its closed route", async ({ reader, page }) => {
  await page.goto(`${reader.site}index.html#/lesson/space-filling-route`);
  await reader.settled();
  await reader.button("Show only color c").click();
  await expect(page.locator(".course")).toContainText(/16 hops .* closes/);

  await choose(page, "A flip for the advance");
  await reader.button("Show why").click();
  await reader.button("Follow the wavelet that keeps moving").click();
  await expect(page.locator(".panel")).toContainText("origin.w:25");
  await expect.poll(() => page.locator(".itinerary tr").count()).toBeGreaterThan(32);
});

test("heat is measured over the run, and told for the PE pointed at", async ({ reader, page }) => {
  await reader.open();
  await page.getByRole("combobox", { name: "Show" }).selectOption("Link use");
  await expect(page.locator(".legend")).toContainText(
    `cycles 0 to ${String((await reader.lastCycle()) - 1)}`,
  );
  const { width, height } = (await reader.canvas.boundingBox()) ?? { width: 0, height: 0 };
  await reader.canvas.hover({ position: { x: width * 0.4, y: height * 0.56 } });
  await expect(page.getByRole("tooltip")).toContainText("Wavelets from its core: 48");
});

test(
  "the layout's route is not shown while the program has rewritten it",
  SLOW,
  async ({ reader, page }) => {
    await reader.visit("lesson/rerouting?step=1&isolate=line&cycle=0");
    await expect(page.locator(".course")).toContainText("from PE (0, 0)");
    await page.getByRole("slider", { name: "Cycle" }).fill("341");
    await expect(page.locator(".course")).toBeHidden();
    await page.getByRole("slider", { name: "Cycle" }).fill("5");
    await expect(page.locator(".course")).toBeVisible();
  },
);
