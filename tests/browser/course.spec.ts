// The front page, the learner's progress, the search and the glossary.

import type { Locator, Page } from "@playwright/test";

import { expect, test } from "./fixtures.ts";

const FIRST = "01-first-kernel";

const card = (page: Page, title: string): Locator =>
  page.locator(".card").filter({ has: page.getByRole("heading", { name: title }) });

test("the front page plays a demo, lists the course, and fetches no other lesson", async ({
  reader,
  page,
}) => {
  const lessons: string[] = [];
  page.on("request", (request) =>
    lessons.push(...(/lessons\/(.*)\.bin/.exec(request.url()) ?? []).slice(1)),
  );
  await page.goto(reader.site);
  await expect(page.getByRole("heading", { level: 1 })).toBeInViewport();
  await expect(reader.canvas).toBeInViewport();
  const picture = () => reader.canvas.evaluate((it: HTMLCanvasElement) => it.toDataURL());
  await expect(reader.button("Pause")).toBeVisible();
  await expect.poll(picture).not.toBe(await picture());

  const titles = page
    .getByRole("region", { name: "The course" })
    .getByRole("heading", { level: 4 });
  await expect(titles).toHaveText(
    Array.from({ length: 12 }, (_, at) => RegExp(`^${String(at + 1)} `)),
  );
  await expect(card(page, "Vector steps")).toContainText(/Builds on\s*3 Vector instructions/);
  expect(lessons).toHaveLength(1);

  await page.getByRole("link", { name: "Start the first lesson" }).click();
  await expect(reader.banner).toContainText("finishes");
  expect(lessons.slice(1)).toEqual([FIRST]);
  await page.goBack();
  await expect(reader.button("Pause")).toBeVisible();
});

test("steps that are read and exercises that are solved are remembered", async ({
  reader,
  page,
}) => {
  const home = () => page.getByRole("link", { name: "Fabricscope: the course" }).click();
  const matrix = card(page, "A matrix times a vector");
  await reader.visit("lesson/matrix-vector?step=9");
  await reader.button("Solution").click();
  await reader.button("Run it").click();
  await expect(page.locator(".answer")).toBeVisible();
  await home();
  await expect(matrix).toContainText("1 of 9 steps · 0 of 3 exercises");

  await page.getByRole("link", { name: "Go on with “A matrix times a vector”" }).click();
  await reader.replace(
    "bench.paint",
    "(* Paint both colors here. *)",
    "rows : paint(sump [CXR|R]) : paint(sum [L|LXC])",
  );
  await expect(page.locator(".step-mark .solved")).toHaveCount(1);
  await page.getByRole("button", { name: /^Step 7:/ }).click();
  await page.getByRole("button", { name: "The collectors wait for ever" }).click();
  await page.reload();
  await expect(page.locator(".step-mark .solved")).toHaveCount(2);
  await home();
  await expect(matrix).toContainText("2 of 9 steps · 2 of 3 exercises");

  page.once("dialog", (dialog) => void dialog.accept());
  await reader.button("Clear my progress").click();
  await expect(matrix).toContainText(/[^f ] ?9 steps · 3 exercises/);
});

test("a lesson links to what it builds on, and to the next", async ({ reader, page }) => {
  await reader.open();
  await expect(page.locator(".builds-on")).toHaveText("Builds on 10 Switches");
  await page
    .getByRole("button", { name: /^Step \d+:/ })
    .last()
    .click();
  await page.getByRole("link", { name: "Next lesson" }).click();
  await expect(page).toHaveTitle(/^12 /);
});

test("a term's first use explains it, to a pointer and to the keyboard", async ({
  reader,
  page,
}) => {
  await reader.visit(`lesson/${FIRST}`);
  const [fabric, core] = [/^fabric/, /^core/].map((hasText) => page.locator(".term", { hasText }));
  await expect(page.getByRole("tooltip")).toHaveCount(0);
  await fabric?.hover();
  await expect(page.getByRole("tooltip")).toHaveText(/^The grid of PEs/);
  await page.mouse.move(0, 0);
  await core?.focus();
  await expect(page.getByRole("tooltip")).toHaveText(/runs its program/);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("tooltip")).toHaveCount(0);
});

test("the search finds terms, steps and the manual, and keeps a query as text", async ({
  reader,
  page,
}) => {
  await page.goto(reader.site);
  const [box, found] = [page.getByRole("searchbox"), page.locator(".results li")];
  await expect(box).toBeVisible();
  await page.keyboard.press("/");
  await page.keyboard.type("what are deadlocks?");
  await expect(found.first()).toContainText("Glossary");
  await expect(found.filter({ hasText: "Manual: " }).first()).toBeAttached();

  await box.fill("<img src=x onerror=alert(1)> (*[\\");
  await expect(page.locator(".lookup")).toContainText("Nothing has every word of “<img src=x");
  await box.fill("stream is cut into blocks");
  await expect(found.filter({ hasText: "cut into blocks of 8 tiles" })).toHaveCount(1);
  await box.fill("stone pond");
  await found.getByRole("link", { name: "A stone in a pond" }).click();
  await expect(page.locator(".step h2")).toHaveText("A stone in a pond");
  await page.goBack();
  await expect(box).toHaveValue("stone pond");

  await box.fill("moat");
  await found.first().getByRole("link").click();
  await expect(page.locator(".glossary .wanted")).toBeInViewport();
  await expect(page.locator(".glossary .wanted")).toContainText("8 A row of PEs");
});

test("a symbol is drawn on the grid, and follows the run", async ({ reader, page }) => {
  await reader.visit("lesson/matrix-vector?step=3&zoom=1,1,1,2&cycle=0");
  const key = page.getByRole("group", { name: "Legend" }).locator(".meaning");
  await expect(key).toHaveText("00");
  await reader.button("To the end").click();
  await expect(key).toHaveText(/^-\d+\d+$/);
  await page.getByRole("combobox", { name: "Show" }).selectOption("grid.a");
  await expect(key).toHaveText("-46");
  await expect(page).toHaveURL(/values=grid\.a/);
  const { width = 0, height = 0 } = (await reader.canvas.boundingBox()) ?? {};
  await reader.canvas.hover({ position: { x: width * 0.45, y: height * 0.7 } });
  await expect(page.locator(".grid")).toContainText(
    /grid\.a\[\d\]\[\d\] = -?\d\.0\s*On PE \(1, 1\)/,
  );
});
