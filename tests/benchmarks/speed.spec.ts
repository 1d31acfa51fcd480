// The browser's half of `cargo xtask bench`, which gives it a folder. It judges nothing by time.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { expect, type Reader, test } from "../browser/fixtures.ts";

const FOLDER = process.env.BENCH ?? "";
const PLAYED_MILLISECONDS = 2000;

interface Bindings {
  default(options: { module_or_path: string }): Promise<{ memory: WebAssembly.Memory }>;
  measure(json: string): string;
}

test.skip(!FOLDER, "run `cargo xtask bench`");
test.setTimeout(1_200_000);

test("runs in wasm @wasm", async ({ page, site }) => {
  await page.route("**/bench/*", (route) =>
    route.fulfill({ path: join(FOLDER, route.request().url().replace(/.*\//, "")) }),
  );
  const text = readFileSync(join(FOLDER, "cases.json"), "utf8");
  const figures: Record<string, unknown> = {};
  for (const run of JSON.parse(text) as { name: string; is_quick: boolean }[]) {
    // A module's memory never shrinks, so each run has a fresh one.
    await page.goto(`${site}logo.svg`);
    figures[run.name] = await page.evaluate(
      async ({ site, run }) => {
        const bindings = (await import(`${site}bench/bench.js`)) as Bindings;
        const { memory } = await bindings.default({ module_or_path: `${site}bench/bench.wasm` });
        const once = () => JSON.parse(bindings.measure(JSON.stringify(run))) as object;
        // Much of a quick run would be over before the browser had optimised the code.
        if (run.is_quick) once();
        return { ...once(), bytes: memory.buffer.byteLength };
      },
      { site, run },
    );
  }
  writeFileSync(join(FOLDER, "wasm.json"), JSON.stringify(figures));
});

/** What the main thread spends on each frame while the run plays: in scripts, and in all. */
async function frameMilliseconds({ page }: Reader): Promise<number[]> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    const read = (wanted: string) => metrics.find(({ name }) => name === wanted)?.value ?? NaN;
    return ["ScriptDuration", "TaskDuration"].map(read);
  };
  await page.getByRole("slider", { name: "Cycle" }).fill("70");
  await page.waitForTimeout(1500);
  await page.getByRole("button", { name: "Play", exact: true }).click();
  const before = await busy();
  const frames = await page.evaluate(async (duration) => {
    let count = 0;
    for (const end = performance.now() + duration; performance.now() < end; count++) {
      await new Promise(requestAnimationFrame);
    }
    return count;
  }, PLAYED_MILLISECONDS);
  const spent = (await busy()).map((after, index) => after - (before[index] ?? NaN));
  await page.getByRole("button", { name: "Pause", exact: true }).click();
  await session.detach();
  return spent.map((seconds) => (1000 * seconds) / frames);
}

test("the page @page", async ({ reader, page }) => {
  const frames: [string, number[]][] = [];
  const open = (width: number, height: number) =>
    page.goto(
      `${reader.site}#/lesson/11-grid-of-blocks?speed=32&set=B=4 T=1 W=${String(width - 2)} H=${String(height - 2)}`,
    );
  for (const side of [4, 12, 22, 52, 256]) {
    await page.goto("about:blank");
    await open(side, side);
    await expect(reader.banner).toContainText("bit for bit");
    frames.push([`${String(side)} × ${String(side)} PEs`, await frameMilliseconds(reader)]);
  }

  await page.goto("about:blank");
  await open(762, 1172);
  const reach = async (stage: RegExp) => {
    const shows = (source: string) =>
      new RegExp(source).test(document.querySelector(".banner")?.textContent ?? "");
    await page.waitForFunction(shows, stage.source, { polling: 50, timeout: 0 });
    return performance.now();
  };
  const start = await reach(/At cycle/);
  const wafer = ((await reach(/Checking|bit for bit/)) - start) / 1000;
  await reach(/bit for bit/);
  frames.push(["the whole wafer", await frameMilliseconds(reader)]);
  await page.getByLabel("Go to PE").fill("400, 600");
  await page.keyboard.press("Enter");
  frames.push(["the wafer from close up, with its map", await frameMilliseconds(reader)]);
  writeFileSync(join(FOLDER, "page.json"), JSON.stringify({ wafer, frames }));
});
