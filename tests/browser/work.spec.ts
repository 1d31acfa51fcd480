// The reader's work: where it is kept, its files, and projects to and from the disk.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";

import type { Page } from "@playwright/test";
import { zipSync } from "fflate";

import { expect, HALO, program, Reader, test } from "./fixtures.ts";

const WRONG_EDGE = ["a[] <- u[e][B];", "a[] <- u[e][1];"] as const;

const news = (page: Page) => page.locator(".notice");

/** As from a file manager. */
async function drop(page: Page, ...files: string[]): Promise<void> {
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await devtools.send("Input.dispatchDragEvent", { type, x: 600, y: 400, data });
  }
}

function scratch(name: string, content: string | Uint8Array): string {
  const path = test.info().outputPath(name);
  writeFileSync(path, content);
  return path;
}

const savedWork = () => Object.keys(localStorage).filter((key) => !key.includes("progress"));

test("an edit survives a reload, another lesson and another program", async ({ reader, page }) => {
  await reader.open();
  await page.getByRole("combobox", { name: "Program" }).selectOption("Serial exchange");
  await reader.replace("block.w", ...WRONG_EDGE);
  await page.getByRole("combobox", { name: "Lesson" }).selectOption("#/lesson/vector-step");
  await expect(reader.button("vstep.w")).toBeVisible();
  await page.getByRole("combobox", { name: "Lesson" }).selectOption(`#/lesson/${HALO}`);
  await expect(reader.banner).toContainText("A check fails");

  // Not even a pause lies between these keys and the reload.
  await (await reader.editor("block.w")).press("ControlOrMeta+End");
  await page.keyboard.type("// last words");
  await page.reload();
  await expect(reader.banner).toContainText("A check fails");
  expect(await reader.read("block.w")).toMatch(/last words$/);
  await page.getByRole("combobox", { name: "Program" }).selectOption("Original");
  await expect(reader.banner).toContainText("bit for bit");
  await page.getByRole("combobox", { name: "Program" }).selectOption("Serial exchange (edited)");
  await expect(reader.banner).toContainText("A check fails");
});

test("two tabs see each other's edits, and lose none", async ({ reader, context }) => {
  const other = new Reader(await context.newPage(), reader.site);
  await Promise.all([reader.open(), other.open()]);
  await reader.replace("block.w", ...WRONG_EDGE);
  await expect(other.banner).toContainText("A check fails");
  await other.write("test.rc", "mine B=2 W=1 H=1 T=1");
  await expect(reader.page.getByRole("combobox", { name: "Row" })).toContainText("mine");
  await reader.page.reload();
  expect(await reader.read("block.w")).toContain(WRONG_EDGE[1]);

  await reader.button("Reset").click();
  await expect(other.banner).toContainText("bit for bit");
  await other.write("moat.w", "// newer");
  await expect(reader.banner).toContainText("Starved");
  await expect(reader.button("Undo")).toBeHidden();
});

test("Reset and Delete can be undone", async ({ reader, page }) => {
  await reader.open();
  await reader.replace("block.w", ...WRONG_EDGE);
  await reader.button("Reset").click();
  await expect(reader.banner).toContainText("bit for bit");
  expect(await page.evaluate(savedWork)).toEqual([]);
  await page.getByRole("combobox", { name: "Lesson" }).selectOption("#/lesson/vector-step");
  await expect(reader.button("vstep.w")).toBeVisible();
  await page.goBack();
  await reader.button("Undo").click();
  await expect(reader.banner).toContainText("A check fails");

  for (const file of ["block.w", "moat.w"]) {
    await reader.inMenu("Files", (menu) => menu.getByRole("button", { name: "Delete" }).click());
    await expect(news(page)).toContainText(`Deleted ${file}`);
  }
  for (const file of ["moat.w", "block.w"]) {
    await reader.button("Undo").click();
    await expect(reader.button(file)).toBeVisible();
  }
  expect(await reader.read("block.w")).toContain(WRONG_EDGE[1]);
});

test("files are renamed and added, though not under any name", async ({ reader, page }) => {
  await reader.open();
  await reader.newProject("One PE");
  await reader.inMenu("Files", async (menu) => {
    await menu.getByLabel("This file’s name").fill("square.w");
    await menu.getByRole("button", { name: "Rename" }).click();
  });
  await expect(reader.banner).toContainText("no file pe.w");
  await reader.replace("bench.paint", "code('pe", "code('square");
  await expect(reader.banner).toContainText("bit for bit");
  for (const [name, complaint] of [
    ["Square.w", "already"],
    ["../up.w", "dot"],
    ["a.txt", "must end in"],
  ]) {
    await reader.addFile(name ?? "");
    await expect(news(page)).toContainText(complaint ?? "");
  }
  await expect(page.locator(".file-bar .tab")).toHaveCount(4);
});

for (const [trouble, said] of [
  ["blocked", "blocks storage"],
  ["full", "storage is full"],
] as const) {
  test(`with storage ${trouble}, the page works and says so`, async ({ reader, page }) => {
    await page.addInitScript((trouble) => {
      const refuse = () => {
        throw new DOMException("refused");
      };
      if (trouble === "full") Storage.prototype.setItem = refuse;
      else Object.defineProperty(window, "localStorage", { get: refuse });
    }, trouble);
    await reader.open();
    await reader.replace("block.w", ...WRONG_EDGE);
    await expect(news(page)).toContainText(said);
    await reader.newProject("Two PEs");
    await page.getByRole("combobox", { name: "Lesson" }).selectOption(`#/lesson/${HALO}`);
    await expect(reader.banner).toContainText("A check fails");
  });
}

test("a zip with dropped data runs on the command line, and opens again", async ({
  reader,
  page,
}) => {
  await reader.open();
  await reader.newProject("One PE");
  const values = Float32Array.of(1, 2, 3, 4, 5, 6, 7, -8);
  await drop(page, scratch("x.bin", new Uint8Array(values.buffer)), scratch("notes.doc", ""));
  await expect(news(page)).toContainText("Added load/pe.x.bin. Left out notes.doc.");
  await expect(page.locator(".data-file")).toContainText("32 bytes");
  const zip = await reader.inMenu("Files", (menu) =>
    reader.saved(menu.getByRole("button", { name: "Download zip" })),
  );
  const printed = execFileSync(program("FABRICSCOPE"), ["run", zip, "--get", "pe.y"]).toString();
  expect(printed).toMatch(/36\.0\s+49\.0\s+64\.0/);

  await drop(page, zip);
  await expect(page).toHaveTitle(/^One PE 2/);
  await page.reload();
  await expect(page.locator(".file-bar .tab")).toHaveText([
    "pe.w",
    "bench.paint",
    "reference.w",
    "test.rc",
    "load/pe.x.bin",
  ]);
  await reader.button("Memory").click();
  await expect(page.getByTitle("x[7] = -8")).toBeVisible();
});

test("a dropped folder becomes a project, however its files were saved", async ({
  reader,
  page,
}) => {
  const folder = test.info().outputPath("from windows");
  cpSync("tutorial/templates/2-two-pes", folder, { recursive: true });
  const kernel = readFileSync(`${folder}/take.w`, "utf8").replace("rx[]", "rz[]");
  writeFileSync(`${folder}/take.w`, `\uFEFF${kernel.replaceAll("\n", "\r\n")}`);
  mkdirSync(`${folder}/.git`);
  writeFileSync(`${folder}/.git/bench.paint`, "");
  await reader.open();
  await drop(page, folder);
  await expect(page).toHaveTitle(/^from windows/);
  await reader.button("Details").click();
  await expect(page.locator(".cm-lintRange-error")).toHaveText("rz");
});

test("what is not a project is refused, with the reason", async ({ reader, page }) => {
  await reader.open();
  const huge = zipSync({ "bench.paint": new Uint8Array(), "a.w": new Uint8Array(17 << 20) });
  const two = zipSync({ "a/bench.paint": new Uint8Array(), "b/bench.paint": new Uint8Array() });
  for (const [name, content, said] of [
    ["cut.zip", huge.slice(0, 500), "damaged"],
    ["huge.zip", huge, "too large"],
    ["two.zip", two, "several projects"],
    ["latin.w", Uint8Array.of(0x2f, 0x2f, 0xe9), "UTF-8"],
    ["cat.png", "", "nothing in that"],
  ] as const) {
    await drop(page, scratch(name, content));
    await expect(news(page)).toContainText(said);
  }
  await expect(reader.banner).toContainText("bit for bit");
});

test("work in a newer format is left alone", async ({ reader, page }) => {
  const [key, newer] = [`fabricscope-work:lesson/${HALO}`, '{"format":2}'];
  await page.addInitScript(`localStorage["${key}"] ??= '${newer}'`);
  await reader.open();
  await reader.replace("block.w", ...WRONG_EDGE);
  await expect(news(page)).toContainText("newer Fabricscope");
  expect(await page.evaluate((key) => localStorage.getItem(key), key)).toBe(newer);
});

test("saved work is deleted by two clicks, but not by a double one", async ({ reader, page }) => {
  await reader.open();
  await reader.replace("block.w", ...WRONG_EDGE);
  await reader.button("Projects").click();
  await reader.button("Delete").dblclick();
  await expect(reader.button("Delete for good")).toBeVisible();
  await expect(reader.banner).toContainText("A check fails");
  await reader.button("Delete for good").click();
  await expect(reader.banner).toContainText("bit for bit");
  expect(await page.evaluate(savedWork)).toEqual([]);
});
