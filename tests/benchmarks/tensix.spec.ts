// Times runs of the whole Tensix card in the page. It prints its figures, and judges nothing by time.

import { expect, test } from "../browser/fixtures.ts";

const RUNS = [
  ["A copy", "set=PATTERN=AB"],
  ["Reading, four times over", "variant=reading&set=PATTERN=AAAB CORES=1"],
  ["Writing, four times over", "variant=writing&set=PATTERN=BBBA CORES=1"],
] as const;

for (const [name, view] of RUNS) {
  test(name, async ({ reader, page }) => {
    await reader.visit(`lesson/both-movers?${view}`);
    const box = page.getByRole("spinbutton", { name: /^CORES:/ });
    const milliseconds = await box.evaluate(async (input: HTMLInputElement) => {
      const isBusy = () => document.querySelector(".banner")?.ariaBusy === "true";
      const start = performance.now();
      input.value = "120";
      input.dispatchEvent(new Event("change", { bubbles: true }));
      do await new Promise(requestAnimationFrame);
      while (isBusy());
      return performance.now() - start;
    });
    await expect(reader.banner).toContainText("finishes");
    expect(await reader.lastCycle()).toBeGreaterThan(500_000);
    console.log(`${name}: ${(milliseconds / 1000).toFixed(2)} s`);
  });
}
