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

test("a zip of format 1 opens", async ({ reader, page }) => {
  await reader.open();
  await reader.button("Projects").click();
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    reader.button("Open a zip…").click(),
  ]);
  await chooser.setFiles(`${FOLDER}/project-1.zip`);
  await expectWhole(reader);
});
