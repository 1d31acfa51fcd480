// Typing in the source, and what the run does meanwhile.

import { expect, Reader, test } from "./fixtures.ts";

test("a click in the source opens the editor with the cursor there", async ({ reader, page }) => {
  await reader.open();
  await page.locator(".source .line", { hasText: "left edge" }).locator(".comment").click();
  await expect(page.locator(".cm-content")).toBeFocused();
  await page.keyboard.press("End");
  await page.keyboard.type(", as ever ");
  const line = page.locator(".cm-line", { hasText: "b[] <- u[e][1];" });
  await expect(line.locator(".comment")).toHaveText("// left edge, as ever ");
  await expect(line.locator(".keyword")).toHaveText("∀");
  await expect(page.locator(".cm-gutters-after .tag").nth(1)).toHaveText("µt0");
  await expect(reader.button("Play")).toBeVisible();
});

test("an error is underlined, and the last good run stays as stale", async ({ reader, page }) => {
  await reader.open();
  await page.getByRole("slider", { name: "Cycle" }).fill("120");
  await reader.replace("block.w", "∀e b[] <- u[e][1]", "∀e b[] <- uu[e][1]");
  await expect(reader.banner).toContainText("rejected at block.w:25");
  await expect(reader.banner).toHaveClass(/stale/);
  await reader.button("Details").click();
  await expect(page.locator(".cm-lintRange-error")).toHaveText("uu");
  await page.locator(".cm-lintRange-error").hover();
  await expect(page.locator(".cm-tooltip-lint")).toContainText("uu");
  await expect(page.locator(".file-facts")).toContainText("Line 25");
  await page.keyboard.press("ArrowRight");
  await expect.poll(() => reader.cycle()).toBe(121);

  await reader.replace("block.w", "uu[e][1]", "u[e][2]");
  await expect(reader.banner).toContainText("A check fails");
  await expect(reader.banner).not.toHaveClass(/stale/);
  await expect.poll(() => reader.cycle()).toBe(121);
});

test("it explains names, completes them, and types the symbols", async ({ reader, page }) => {
  await reader.open();
  await reader.newProject("One PE");
  const editor = await reader.editor("pe.w");
  await page.locator(".cm-line .type", { hasText: "sp" }).first().hover();
  await expect(page.locator(".explained")).toContainText("32");
  await reader.write("pe.w", "xp param N;\nsp x[n=N], y[n=N], total_so_far;\nmain { ");
  await editor.press("ControlOrMeta+End");
  await page.keyboard.type("\\forall i \\in [0, N) total_");
  await expect(page.getByRole("option", { name: /total_so_far/ })).toBeVisible();
  await page.getByRole("option", { name: /total_so_far/ }).click();
  await page.keyboard.type(" += x[i]; } // \\in[\\infty");
  await page.getByRole("button", { name: "∈" }).click();
  expect(await reader.read("pe.w")).toContain("∀ i ∈ [0, N) total_so_far += x[i]; } // ∈[∞∈");
  await expect(reader.banner).toContainText("A check fails");
});

test("a breakpoint can be set beside a line of the editor", async ({ reader, page }) => {
  await reader.open();
  await reader.newProject("Two PEs");
  await reader.editor("take.w");
  await page.locator(".stops .offered").last().click();
  await expect(reader.button("Breakpoints (1)")).toBeVisible();
  await page.getByRole("combobox", { name: "Speed" }).selectOption({ label: "256 cycles/s" });
  await reader.button("Play").click();
  await expect(reader.narration).toContainText(/Breakpoint in cycle.*take\.w/);
});

test("an endless run shows how far it is, stops, and goes on", async ({ reader, page }) => {
  await reader.open();
  await reader.newProject("One PE");
  await reader.write("test.rc", "long N=8 CYCLES=1000000000");
  await reader.write("pe.w", "xp param N; sp x[n=N], y[n=N]; main { forever x[0] += 1.0; }");
  await expect(reader.banner).toContainText(/Running\s*At cycle [\d,]+/);
  await reader.button("Stop").click();
  await expect(reader.banner).toContainText("Stopped");
  await page.keyboard.press("ArrowRight");
  await expect(reader.narration).toContainText("In cycle 0");
  const stoppedAt = await reader.lastCycle();
  await page.keyboard.press("ArrowRight");
  await expect(reader.narration).toContainText("In cycle 1");
  expect(await reader.lastCycle()).toBe(stoppedAt);
  await reader.button("Go on").click();
  await expect.poll(() => reader.lastCycle()).toBeGreaterThan(stoppedAt);
});

test("after the engine crashes, the edit is there and runs again", async ({ page, site }) => {
  const reader = new Reader(page, site);
  await reader.open("?step=10");
  await reader.replace("block.w", "{ // one after another", "parallel {");
  await expect(reader.banner).toContainText("bit for bit");
  // No request has this tag, so the engine throws.
  await page
    .workers()[0]
    ?.evaluate(() =>
      dispatchEvent(new MessageEvent("message", { data: [0, Uint8Array.of(1, 99)] })),
    );
  await expect(reader.banner).toContainText("The engine stopped");
  await reader.button("Run again").click();
  await expect(reader.banner).toContainText("bit for bit");
});
