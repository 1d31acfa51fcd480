import { expect, type Reader, test } from "./fixtures";

async function openSerialDeadlock(reader: Reader): Promise<void> {
  await reader.open();
  await reader.page.getByLabel("Program").selectOption({ label: "Serial exchange" });
  await reader.set("B", "32");
  await expect(reader.banner).toContainText("Deadlock");
  await reader.button("What if").click();
}

test("deeper queues end a deadlock, and the real hardware brings it back", async ({ reader }) => {
  await openSerialDeadlock(reader);
  const depth = reader.page.getByLabel("Slots in each input queue");
  await depth.fill("1");
  await depth.blur();
  await expect(reader.page.locator(".what-if")).toContainText("from 2 to 128");
  await depth.fill("32");
  await depth.blur();
  await expect(reader.banner).toContainText("finishes");
  await expect(reader.button("Other hardware: input-depth=32")).toBeVisible();
  await reader.button("Back to the real hardware").click();
  await expect(reader.banner).toContainText("Deadlock");
  await expect(reader.button("Other hardware: input-depth=32")).toBeHidden();
});

test("a sweep finds where the exchange stops finishing, and opens that run", async ({ reader }) => {
  await openSerialDeadlock(reader);
  const sweep = reader.page.getByRole("region", { name: "Sweep" });
  await sweep.getByLabel("Values").fill("1..999");
  await expect(sweep).toContainText("at most 128 values");
  await expect(reader.button("Sweep")).toBeDisabled();
  await sweep.getByLabel("Values").fill("2, 4..32*8");
  await reader.button("Sweep").click();
  await expect(sweep.locator("tbody tr")).toHaveText([/^2finished/, /^4finished/, /^32deadlock/]);

  await sweep.getByLabel("Plot").selectOption({ label: "Last cycle" });
  await expect(sweep.locator(".chart circle")).toHaveCount(2);
  await expect(sweep.locator(".chart")).toBeInViewport({ ratio: 0.9 });
  const last = await sweep.locator("tbody tr").nth(1).locator("td").last().innerText();
  await reader.button("Show the run with B=4").click();
  await expect(reader.banner).toContainText(`finishes at cycle ${last}`);
});

test("two runs share a playhead that reaches the end of the longer", async ({ reader }) => {
  await openSerialDeadlock(reader);
  const stuckAt = await reader.lastCycle();
  await reader.page.getByLabel("Compare with").selectOption({ label: "Original" });
  await expect(reader.page.locator(".caption")).toHaveText([
    /Serial exchange.*deadlock at cycle/,
    /Original.*finished at cycle/,
  ]);
  expect(await reader.lastCycle()).toBeGreaterThan(stuckAt);

  const other = () => reader.canvas.nth(1).evaluate((it: HTMLCanvasElement) => it.toDataURL());
  const before = await other();
  await reader.button("To the end").click();
  await expect.poll(() => reader.cycle()).toBeGreaterThan(stuckAt);
  await expect.poll(other).not.toBe(before);

  await reader.button("Close the other run").click();
  await expect(reader.canvas).toHaveCount(1);
  await expect.poll(() => reader.cycle()).toBe(stuckAt);
});

test("a pinned run stays while the other changes, and the two can swap", async ({ reader }) => {
  await openSerialDeadlock(reader);
  const captions = reader.page.locator(".caption");
  await reader.page.getByLabel("Compare with").selectOption({ label: "This run, pinned" });
  await reader.set("B", "4");
  await expect(captions).toHaveText([/B=4.*finished/, /B=32.*deadlock/]);
  await reader.button("Swap").click();
  await expect(captions).toHaveText([/B=32.*deadlock/, /B=4.*finished/]);
  await expect(reader.banner).toContainText("Deadlock");

  await reader.button("Next").click();
  await expect(reader.canvas).toHaveCount(1);
});
