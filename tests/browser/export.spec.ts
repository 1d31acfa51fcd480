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
      const context = new OffscreenCanvas(100, 100).getContext("2d");
      if (!context) return [];
      context.imageSmoothingQuality = "high";
      context.drawImage(image, 0, 0, 100, 100);
      return [...context.getImageData(0, 0, 100, 100).data].filter((_, index) => index % 4 === 0);
    };
    return Promise.all(urls.map(reds));
  }, urls);
  const apart = (from: (index: number) => number | undefined) =>
    vector.reduce((sum, red, index) => sum + Math.abs(red - (from(index) ?? 0)), 0);
  expect(apart((index) => raster[index])).toBeLessThan(apart(() => raster[0]) / 4);
});
