// What readers have stored must open whole in every later version. No fixture is ever rewritten.

import { readFileSync } from "node:fs";

import { expect, type Reader, test } from "./fixtures.ts";

const FOLDER = "tests/formats";

/** All three hold the serial exchange with a row of its own, a file added and data loaded. */
async function expectWhole(reader: Reader): Promise<void> {
  await expect(reader.banner).toContainText("finish");
  await expect(reader.page.getByRole("combobox", { name: "Row" })).toContainText("tiny");
  expect(await reader.read("notes.w")).toBe("// ∀ é 𝔁");
  expect(await reader.read("block.w")).toContain("one after another");
  await reader.button("load/grid.v.bin").click();
  await expect(reader.page.locator(".data-file")).toContainText("16 bytes");
}

test("a share link of format 1 opens", async ({ reader, page }) => {
  await page.goto(reader.site + readFileSync(`${FOLDER}/link-1.txt`, "utf8"));
  await expectWhole(reader);
  expect(await reader.cycle()).toBe(55);
});

test("saved work of format 1 opens", async ({ reader, page }) => {
  await page.addInitScript(
    `Object.assign(localStorage, ${readFileSync(`${FOLDER}/storage-1.txt`, "utf8")})`,
  );
  await reader.open();
  await expectWhole(reader);
});

test("progress of format 1 opens", async ({ reader, page }) => {
  await page.addInitScript(
    `Object.assign(localStorage, ${readFileSync(`${FOLDER}/progress-1.txt`, "utf8")})`,
  );
  await page.goto(reader.site);
  await expect(page.locator(".contents")).toContainText("3 of 15 steps · 1 of 4 exercises");
  await page.getByRole("link", { name: "Go on with “11 Halo exchange”" }).click();
  await expect(page.locator(".step h2")).toHaveText("The moat");
});

test("a zip of format 1 opens", async ({ reader }) => {
  await reader.open();
  await reader.pick("Open a zip…", `${FOLDER}/project-1.zip`);
  await expectWhole(reader);
});

/** Its second moment is a drawing with a switch, a branch and a parallel block. */
async function expectClass(reader: Reader): Promise<void> {
  await expect(reader.page.locator(".prose")).toContainText("A *serial* exchange, é 𝔁");
  await expect.poll(() => reader.cycle()).toBe(55);
  await reader.button("Reveal the answer").click();
  await expect(reader.page.locator(".answer")).toContainText("It waits.");
  await reader.button("Next").click();
  await reader.button("Sandbox").click();
  await expect(reader.page.getByRole("button", { name: /^Erase color/ })).toHaveCount(2);
}

test("a saved class, lesson and sandbox of format 1 open", async ({ reader, page }) => {
  const saved = readFileSync(`${FOLDER}/teaching-1.txt`, "utf8");
  await page.addInitScript(`Object.assign(localStorage, ${saved})`);
  for (const place of saved.match(/lesson\/(class|own):[\w-]+/g) ?? []) {
    await reader.visit(place);
    await expect(page).toHaveTitle(/^My class/);
    await expectClass(reader);
  }
  await reader.visit("sandbox");
  await expect(page.locator(".drawing").getByRole("button", { name: /^Erase color/ })).toHaveCount(
    2,
  );
});

test("an exported class of format 1 opens", async ({ reader }) => {
  await reader.open();
  await reader.pick("Open a zip…", `${FOLDER}/class-1.zip`);
  await expectClass(reader);
});
