// Prints the time from an edit's last key to its new picture. It judges nothing by that time.

import { expect, test } from "../browser/fixtures.ts";

const EDITS = 11;

test("from the last key to the new picture", async ({ reader, page }) => {
  await reader.open();
  const editor = await reader.editor("block.w");
  await editor.press("ControlOrMeta+End");
  const cycle = await reader.cycle();
  const times: number[] = [];
  for (let edit = 0; edit < EDITS; edit++) {
    await page.waitForTimeout(600);
    // The canvas is painted for the last time when the new run's window has come.
    await page.evaluate(() => {
      addEventListener("keydown", () => performance.mark("key"), { once: true });
      const { prototype } = CanvasRenderingContext2D;
      const original = Reflect.get(prototype, "fillText");
      prototype.fillText = function (...text) {
        if (this.canvas.matches(".grid > canvas")) Object.assign(window, { painted: performance.now() });
        original.apply(this, text);
      };
    });
    await page.keyboard.press("Space");
    await page.waitForTimeout(1000);
    times.push(await page.evaluate<number>("painted - performance.getEntriesByName('key').at(-1).startTime"));
    expect(await reader.cycle()).toBe(cycle);
  }
  times.sort((a, b) => a - b);
  console.log(times.map(Math.round).join(" "), "ms");
});
