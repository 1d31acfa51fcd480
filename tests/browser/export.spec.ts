import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { expect, HALO, program, type Reader, test } from "./fixtures";

async function save(reader: Reader, button: string): Promise<Buffer> {
  const download = reader.page.waitForEvent("download");
  await reader.button(button).click();
  return readFileSync(await (await download).path());
}

test("the page saves the same trace and values as the command line", async ({ reader }, info) => {
  await reader.open();
  await reader.button("To the end").click();
  await reader.button("Export").click();
  await reader.page.getByLabel("Symbol", { exact: true }).selectOption("grid.u");
  const buttons = {
    "u.npy": "Save the symbol as .npy",
    "u.csv": "Save the symbol as CSV",
    "trace.json": "Save the trace as JSON",
  };
  const paths = Object.keys(buttons).map((name) => info.outputPath(name));
  const lesson = `tutorial/main-4-grids/${HALO}`;
  execFileSync(program("FABRICSCOPE"), ["export", lesson, ...paths, "--symbol", "grid.u"]);
  for (const [name, button] of Object.entries(buttons)) {
    const saved = await save(reader, button);
    expect(saved.equals(readFileSync(info.outputPath(name))), name).toBe(true);
  }
});

test("the SVG and the PNG show one picture", async ({ reader }) => {
  await reader.open();
  await reader.button("Export").click();
  const svg = (await save(reader, "Save the grid as SVG")).toString("base64");
  const png = (await save(reader, "Save the grid as PNG")).toString("base64");
  const urls = [`data:image/svg+xml;base64,${svg}`, `data:image/png;base64,${png}`];
  const blank = await reader.page.context().newPage();
  const [vector = [], raster = []] = await blank.evaluate(async (urls) => {
    const reds = async (src: string) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      // Both are shrunk from one size, since an SVG that is drawn small loses its thin lines.
      const large = new OffscreenCanvas(1600, 1600);
      large.getContext("2d")?.drawImage(image, 0, 0, 1600, 1600);
      const context = new OffscreenCanvas(100, 100).getContext("2d");
      if (!context) return [];
      context.imageSmoothingQuality = "high";
      context.drawImage(large, 0, 0, 100, 100);
      return [...context.getImageData(0, 0, 100, 100).data].filter((_, index) => index % 4 === 0);
    };
    return Promise.all(urls.map(reds));
  }, urls);
  const apart = (from: (index: number) => number | undefined) =>
    vector.reduce((sum, red, index) => sum + Math.abs(red - (from(index) ?? 0)), 0);
  expect(apart((index) => raster[index])).toBeLessThan(apart(() => raster[0]) / 4);
});

test("a trace that is too long is refused, and a part of it is saved", async ({ reader }) => {
  await reader.open();
  await reader.set("B", "32");
  await reader.set("T", "10");
  await expect.poll(() => reader.lastCycle()).toBeGreaterThan(16_000);
  await reader.button("Export").click();
  await reader.button("Save the trace as JSON").click();
  await expect(reader.page.locator(".exports")).toContainText("too many for a trace");

  await reader.page.keyboard.press("Escape");
  for (let step = 0; step < 4; step++) await reader.button("Zoom in").click();
  await reader.button("Export").click();
  const trace = (await save(reader, "Save the trace as JSON")).toString();
  const pes = trace.split("process_name").length - 1;
  expect(pes).toBeLessThan(16);
  await expect(reader.page.locator(".exports")).toContainText(`${String(pes)} PEs in view`);
});
