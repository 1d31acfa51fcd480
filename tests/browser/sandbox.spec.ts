import { drag, drawSquare, expectColors, pixelOf } from "./drawing.ts";
import { expect, test } from "./fixtures.ts";

test("four drags make a deadlock, and a click on one PE repairs it", async ({ reader, page }) => {
  await drawSquare(reader);
  await expect(reader.banner).toContainText(/Deadlock.*4 PEs wait/);
  await reader.button("Play").click();
  await expect.poll(() => reader.cycle(), { timeout: 20_000 }).toBe(await reader.lastCycle());
  expect(await reader.read("bench.paint")).toContain("paint(tile(0 0) a [C>R])");

  const { x, y } = await pixelOf(reader, [1, 1]);
  await page.mouse.click(x, y);
  await reader.button("Action 2: do it earlier").click();
  await expect(reader.banner).toContainText("finishes");
  expect(await reader.read("pe_1_1.w")).toMatch(/<- b\[\];\n.*c\[\] <-/);

  await reader.button("Undo").click();
  await expect(reader.banner).toContainText("Deadlock");
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await expect(reader.banner).toContainText("finishes");
  await page.reload();
  await expectColors(reader, 4);
  await expect(reader.banner).toContainText("finishes");
});

test("a second route on one color gives its routers switch positions", async ({ reader, page }) => {
  await reader.visit("sandbox");
  await expectColors(reader, 0);
  await drag(reader, [0, 0], [2, 0]);
  await expectColors(reader, 1);
  await page.getByRole("combobox", { name: "A drag draws" }).selectOption("a switch position of a");
  await drag(reader, [1, 1], [1, 0], [2, 0]);
  await expect(reader.button("pe_1_1.w")).toBeVisible();
  await expect(reader.banner).toContainText("finishes");
  expect(await reader.read("bench.paint")).toContain("paint(tile(1 0) a [L>R ; U>R])");

  await page.getByRole("combobox", { name: "Selected" }).selectOption("PE (1, 0)");
  await reader.button("Color a, position 1: remove it").click();
  await expect(reader.banner).toContainText(/Starved|Deadlock/);
});

test("a route can be drawn by keyboard alone", async ({ reader, page }) => {
  await reader.visit("sandbox");
  await expectColors(reader, 0);
  await page.getByRole("combobox", { name: "Selected" }).press("ArrowDown");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(reader.button("End it here")).toBeFocused();
  for (const [key, pe] of Object.entries({ Right: "PE (1, 0)", Up: "PE (1, 1)" })) {
    await page.keyboard.press(`Shift+Arrow${key}`);
    await expect(reader.button(pe)).toBeVisible();
  }
  await page.keyboard.press("Enter");
  await expectColors(reader, 1);
  expect(await reader.read("bench.paint")).toContain("paint(tile(1 0) a [L>U])");
});

test("code that cannot be drawn is left alone", async ({ reader, page }) => {
  await reader.visit("sandbox");
  await expectColors(reader, 0);
  await drag(reader, [0, 0], [1, 0]);
  await reader.replace("pe_0_0.w", "main {", "// Mine.\nmain {");
  await expect(page.locator(".sandbox")).toContainText("pe_0_0.w now says more");
  await drag(reader, [0, 1], [1, 1]);
  await reader.button("Back to drawing").click();
  await expectColors(reader, 1);
  await reader.button("Undo").click();
  expect(await reader.read("pe_0_0.w")).toContain("// Mine.");
});

test.describe("on a tablet", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 1024, height: 768 } });

  test("a finger draws a route", async ({ reader, page }) => {
    await reader.visit("sandbox");
    await expectColors(reader, 0);
    const finger = await page.context().newCDPSession(page);
    for (const [type, x] of [
      ["touchStart", 0],
      ["touchMove", 1],
      ["touchMove", 2],
    ] as const) {
      const touchPoints = [await pixelOf(reader, [x, 0])];
      await finger.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expectColors(reader, 1);
    const { x, y } = await pixelOf(reader, [2, 0]);
    await page.touchscreen.tap(x, y);
    await expect(page.locator(".action .deed")).toHaveText("recv a");
  });
});
