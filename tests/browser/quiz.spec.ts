// The three kinds of exercise.

import { CLASS, expect, test } from "./fixtures.ts";

test("a prediction pauses the run, hides its end and then plays on", async ({ reader, page }) => {
  await reader.visit(`lesson/${CLASS}?step=25`);
  const guide = page.locator(".guide");
  await expect(guide).toHaveAttribute("data-cue", /\d/);
  const cue = Number(await guide.getAttribute("data-cue"));
  await expect.poll(() => reader.cycle()).toBe(cue);
  await expect(reader.button("Play")).toBeVisible();
  expect(await reader.lastCycle()).toBe(cue);
  for (const panel of ["Why", "Checks", "Rows", "What if"]) {
    await page.locator(".inspector").getByRole("button", { name: panel, exact: true }).click();
    await expect(page.locator(".panel")).toContainText("hidden until you have answered");
  }
  expect(await page.locator(".workspace").innerText()).not.toMatch(/Deadlock at|Every buffer/);

  await page.getByRole("button", { name: "It finishes, only later" }).click();
  await expect(
    page.getByRole("button", { name: "Right: All six get stuck sending" }),
  ).toBeVisible();
  await expect(page.getByRole("button", { name: "Wrong: It finishes" })).toBeVisible();
  await expect(reader.banner).toContainText("Deadlock");
  await expect(page.locator(".answer")).toContainText(`cycle ${String(await reader.lastCycle())}`);
  await expect.poll(() => reader.cycle()).toBeGreaterThan(cue);
});

test("a repair is judged at each edit, and its solution keeps the attempt", async ({
  reader,
  page,
}) => {
  await reader.visit(`lesson/${CLASS}?step=6`);
  const [exercise, hints] = [page.locator(".exercise"), page.locator(".hint")];
  await expect(exercise.getByRole("img", { name: "Not met" })).toHaveCount(2);
  await expect(hints).toHaveCount(0);
  await reader.button("Hint").click();
  await expect(hints).toHaveCount(1);
  await reader.button("Another hint").click();
  await expect(hints).toHaveCount(2);

  await reader.replace("bench.paint", "[R>U]", "[L>U]");
  await reader.button("Solution").click();
  await expect(page.locator(".solution .added")).toHaveCount(2);
  await reader.button("From mine").click();
  await expect(page.locator(".solution .added")).toHaveText(/\[D>C\]/);
  await reader.button("Run it").click();
  await expect(reader.banner).toContainText("finish");
  await expect(exercise).not.toContainText("Solved");
  await reader.button("Back to my attempt").click();
  await expect(reader.banner).toContainText("Starved");
  await expect(page.locator(".answer")).toHaveCount(0);

  await page.goto(`${reader.site}index.html#/lesson/${CLASS}`);
  await page.reload();
  await expect(page.getByRole("heading", { name: "Mend the route" })).toBeVisible();
  await reader.replace("bench.paint", "[L>C]", "[D>C]");
  await expect(exercise).toContainText("Solved.");
  await expect(page.locator(".answer")).toBeVisible();
});

test("a tuning does not count with a shorter message", async ({ reader, page }) => {
  await reader.visit(`lesson/${CLASS}?step=10`);
  const exercise = page.locator(".exercise");
  await expect(exercise.getByRole("img", { name: "Not met" })).toHaveCount(1);
  await reader.set("N", "2");
  await expect(exercise).toContainText("The goal is for N = 40.");
  await expect(exercise).not.toContainText("Solved");
  await reader.button("Restore").click();
  await expect(exercise).toContainText(/under 120 cycles \(now: 1[2-9]\d\)/);
});
