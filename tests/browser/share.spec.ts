// Share links.

import { deflateSync } from "node:zlib";

import { expect, Reader, test } from "./fixtures.ts";

const state = (content: unknown, version = 1) =>
  `${String(version)}.${deflateSync(JSON.stringify(content)).toString("base64url")}z`;

test("a link holds the edit, the parameters, the cycle and the view", async ({
  reader,
  page,
  browser,
}) => {
  await reader.open("?step=2");
  await reader.set("B", "32");
  await reader.replace("block.w", "parallel {", "{ // ∀ in turn");
  await expect(reader.banner).toContainText("Deadlock");
  await page.getByRole("slider", { name: "Cycle" }).fill("111");
  for (const key of ["Shift+ArrowUp", "+"]) await page.keyboard.press(key);
  await reader.button("Budget").click();
  const [link, selected] = [
    await reader.shareLink(),
    await page.locator(".inspector .tab").first().innerText(),
  ];
  expect(link.length).toBeLessThan(2000);

  const other = new Reader(
    await (await browser.newContext({ viewport: page.viewportSize() })).newPage(),
    reader.site,
  );
  await other.page.goto(link);
  await expect(other.banner).toContainText("Deadlock");
  await expect.poll(() => other.cycle()).toBe(111);
  await expect(other.button(selected)).toBeVisible();
  await expect(other.button("Budget")).toHaveAttribute("aria-pressed", "true");
  const dots = async (it: Reader) => (await it.blobs([0x00, 0x72, 0xb2], 3)).length;
  await expect.poll(() => dots(other)).toBeCloseTo(await dots(reader), -2);
  await other.page.context().close();
});

test("a link overwrites nothing, and an edit to it makes a project", async ({ reader, page }) => {
  await reader.open();
  await reader.write("test.rc", "theirs B=2 W=1 H=1 T=1");
  const link = await reader.shareLink();
  await reader.write("test.rc", "mine B=3 W=1 H=1 T=1");
  const row = page.getByRole("combobox", { name: "Row" });

  await page.goto(link);
  await expect(row).toContainText("theirs");
  await reader.write("test.rc", "copy B=4 W=1 H=1 T=1");
  await expect(page).toHaveURL(/#\/project\//);
  await page.reload();
  await expect(row).toContainText("copy");
  await reader.open();
  await expect(row).toContainText("mine");
});

test("a bad link says what is wrong with it", async ({ reader, page }) => {
  const good = state({ files: [["bench.paint", "tile()"]], view: "" });
  for (const [fragment, said] of [
    [good.slice(0, -9), "cut off"],
    [state({}, 2), "newer Fabricscope"],
    [`${good.slice(0, 20)}AAAA${good.slice(24)}`, "damaged"],
    [state({ files: [["a.w", " ".repeat(5e6)]] }), "larger than any"],
    [state({ files: 7 }), "damaged"],
    [`1.${"A".repeat(300_000)}z`, "larger than any"],
    [state({ files: [["../a.w", ""]] }), "dot"],
    [state({ lesson: "gone", files: [] }), "no lesson"],
  ]) {
    await page.goto(`${reader.site}#/share/${fragment ?? ""}`);
    await expect(page.getByRole("alert")).toContainText(said ?? "");
  }
});

test("whatever a link holds stays text", async ({ reader, page }) => {
  const html = "</script><img src=x onerror=alert(1)>";
  const files = [
    ["bench.paint", `tile() : code('k)`],
    ["k.w", `// ${html}\nmain { "${html}" }`],
  ];
  await page.goto(
    `${reader.site}#/share/${state({ title: html, files, view: `file=k.w&row=${html}` })}`,
  );
  await expect(reader.banner).toContainText("rejected");
  await expect(page.getByRole("combobox", { name: "Lesson" })).toContainText(html);
  await expect(page.locator(".cm-content")).toContainText(html);
  await reader.inMenu("Share", async (menu) => {
    await menu.getByRole("button", { name: "Embed" }).click();
    await menu.getByLabel("as an iframe").check();
    await expect(menu.getByLabel("Snippet")).toHaveValue(/title="&#60;\/script/);
  });
  await expect(page.locator("img[src=x]")).toHaveCount(0);
});
