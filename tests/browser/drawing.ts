// The sandbox, in the terms of someone who draws in it.

import { expect, type Reader } from "./fixtures.ts";

export type Place = readonly [x: number, y: number];

/** A square, from its lower left corner round and back. */
export const SQUARE: Place[] = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
  [0, 0],
];

/** Near the middle of a PE of the three by two that the sandbox begins with. */
export async function pixelOf(reader: Reader, [x, y]: Place): Promise<{ x: number; y: number }> {
  const box = await reader.canvas.boundingBox();
  if (!box) throw new Error("There is no grid.");
  const pitch = Math.min((box.width - 70) / 2.8, (box.height - 32) / 1.8, 300);
  return {
    x: box.x + box.width / 2 + 9 + (x - 1) * pitch,
    y: box.y + box.height / 2 - 10 - (y - 0.5) * pitch,
  };
}

export async function drag(reader: Reader, start: Place, ...way: Place[]): Promise<void> {
  const { mouse } = reader.page;
  const move = async (place: Place) => {
    const { x, y } = await pixelOf(reader, place);
    await mouse.move(x, y, { steps: 4 });
  };
  await move(start);
  await mouse.down();
  for (const place of way) await move(place);
  await mouse.up();
}

/** The grid has its PEs, and its legend these colors. */
export async function expectColors(reader: Reader, count: number): Promise<void> {
  await expect(reader.page.locator(".sandbox")).toContainText("A drag draws");
  await expect(reader.page.getByRole("button", { name: /^Show only color/ })).toHaveCount(count);
  await expect(reader.page.locator(".banner")).toHaveAttribute("aria-busy", "false");
}

export async function drawSquare(reader: Reader): Promise<void> {
  await reader.visit("sandbox");
  for (const [index, end] of SQUARE.slice(1).entries()) {
    await expectColors(reader, index);
    await drag(reader, SQUARE[index] ?? end, end);
  }
  await expectColors(reader, 4);
}
