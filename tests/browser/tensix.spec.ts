// The Tensix chip in the page.

import { readdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

import type { Page } from "@playwright/test";

import { expect, Reader, SLOW } from "./fixtures.ts";
import { demos, ready, reportOf, test } from "./hosting.ts";

const LESSON = "lesson/both-movers";
const FOLDER = "tutorial/tensix/both-movers";
const [NOC_0, NOC_1] = [
  [0x00, 0x72, 0xb2],
  [0xd4, 0x88, 0x00],
];
/** Python takes some seconds to start. */
const PATIENT = { timeout: 60_000 };

const panel = (page: Page) => page.locator(".panel");
const tab = (page: Page, name: string) =>
  page.locator(".inspector .tabs").getByRole("button", { name });

async function setPattern(reader: Reader, letters: string): Promise<void> {
  const box = reader.page.getByRole("textbox", { name: /^PATTERN:/ });
  await box.fill(letters);
  await box.blur();
}

test("the lesson opens without Python, and its packets follow the pattern", async ({
  reader,
  page,
}) => {
  const fetched: string[] = [];
  page.context().on("request", (request) => fetched.push(request.url()));
  await reader.visit(LESSON);
  await reader.settled();
  const tiles = async (ink: number[]) => (await reader.blobs(ink, 2)).filter(({ x }) => x > 200);
  await expect.poll(() => tiles(NOC_0)).not.toEqual([]);
  const [before, both] = [await tiles(NOC_0), await reader.lastCycle()];
  await reader.button("Play").click();
  await expect.poll(() => tiles(NOC_0)).not.toEqual(before);
  await expect.poll(() => tiles(NOC_1)).not.toEqual([]);
  await expect(panel(page)).toContainText(/read\s*AB\s*\d+ of 16\s*\d+ of 16/);

  await setPattern(reader, "a");
  await expect(panel(page)).toContainText(/read\s*A\s*\d+ of 32\s*0 of 0/);
  expect(await reader.lastCycle()).toBeGreaterThan(1.7 * both);
  await setPattern(reader, "ABC");
  await expect(reader.banner).toContainText("of the letters AB");
  expect(fetched.filter((url) => url.includes("python"))).toEqual([]);
});

test("a mistake is explained at its line", async ({ reader, page }) => {
  await reader.visit(`${LESSON}?set=PAGES%3D12&cycle=99999`);
  await expect(page.locator(".line.waiting")).toContainText("mover.move");
  await expect(page.locator(".source")).toContainText(/12 pages/);

  await reader.visit("lesson/circular-buffers?variant=two-pipes");
  await expect(reader.banner).toContainText("Deadlock");
  await reader.button("Show why").click();
  await expect(page.locator(".waits li")).toHaveText([/er\.cpp:\d+/, /er\.cpp:\d+/]);
  await reader.button("Timeline").click();
  await expect(page.locator(".names")).toContainText(/Core 26.*mover A.*buffer 0/);
});

test("an edited kernel runs, and travels in a link, a zip and a page", async ({ reader, page }) => {
  await reader.visit(LESSON);
  await reader.button("movement.cpp").click();
  await expect(page.locator(".source .keyword").first()).toBeVisible();
  const edit = async (text: string) => {
    await page.locator(".cm-content").press("ControlOrMeta+a");
    await page.keyboard.insertText(text);
  };
  const kernel = readFileSync(`${FOLDER}/kernels/movement.cpp`, "utf8");
  await reader.button("Edit").click();
  await edit(kernel.replace("void kernel_main", "template <int N> void kernel_main"));
  await expect(reader.banner).toContainText(/movement\.cpp:6.*subset/);
  await edit(kernel.replace("command.a1 + skip, tiles", "command.a1 + skip, tiles - 16"));
  await expect(reader.banner).toContainText("Starved");

  const link = await reader.shareLink();
  const zip = await reader.inMenu("Files", (menu) =>
    reader.saved(menu.getByRole("button", { name: "Download" })),
  );
  await reader.open();
  await page.goto(link);
  await expect(reader.banner).toContainText("Starved");
  await reader.open();
  await reader.pick("Open a zip…", zip);
  await expect(reader.banner).toContainText("Starved");

  const html = await reader.inMenu("Share", async () => {
    await reader.button("Embed").click();
    return reader.saved(reader.button("Save as one HTML file"));
  });
  await page.context().setOffline(true);
  const alone = new Reader(await page.context().newPage(), "");
  await alone.page.goto(pathToFileURL(html).href);
  await expect(alone.banner).toContainText("Starved");
  await expect.poll(() => alone.blobs(NOC_0, 1)).not.toEqual([]);
});

test("a demo shows a folder's kernels, beside one of the wafer", async ({ hosting, page }) => {
  const names = ["host.toml", "test.rc"].concat(
    readdirSync(`${FOLDER}/kernels`).map((name) => `kernels/${name}`),
  );
  const files = names.map((it) => [`copy/${it}`, readFileSync(`${FOLDER}/${it}`, "utf8")] as const);
  await hosting.open(
    `<fabric-scope src="copy" row="both" cycle="9000"></fabric-scope>
     <fabric-scope lesson="04-two-pes"></fabric-scope>`,
    { files: Object.fromEntries(files) },
  );
  await ready(demos(page).first());
  await expect(page.getByRole("region", { name: "Buffers and streams" })).toContainText("6.67 µs");
  for (const demo of await demos(page).all()) {
    const { verdict, checks } = await reportOf(demo);
    expect([verdict.kind, checks.every((it) => it.passed)]).toEqual(["finished", true]);
  }
});

test("the chart finds the best patterns, and shows their runs", SLOW, async ({ reader, page }) => {
  await reader.visit(`${LESSON}?variant=reading&drawer=timing`);
  const chart = page.getByRole("region", { name: "Throughput by pattern" });
  await expect(chart).toHaveAttribute("aria-busy", "false", PATIENT);
  await expect(chart).toContainText(
    "AB is fastest on one core, and AAAB on all 120: no link fills",
  );
  await chart.getByRole("button", { name: /^Show B on 1 / }).click();
  await expect(page).toHaveURL(/set=PATTERN%3DB%20CORES%3D1/);
  await expect(chart).toHaveAttribute("aria-busy", "false");
});

test("a link's script runs at a click, and is then replayed", SLOW, async ({ reader, page }) => {
  test.slow();
  await reader.visit(`${LESSON}?file=both_movers.py`);
  await page.goto(await reader.shareLink());
  await tab(page, "Host").click();
  await expect(panel(page)).toContainText("Python is fetched at the first run");
  await expect(page.locator("iframe")).toHaveCount(0);

  await reader.button("Run").click();
  await expect(panel(page)).toContainText("replays the script’s commands", PATIENT);
  const output = await page.getByRole("log").innerText();
  const times = [...output.matchAll(/([\d.]+) microseconds/g)].map((it) => Number(it[1]));
  expect(times.map((time, at) => Math.abs(time / ([39.6, 21.6][at] ?? 0) - 1) < 0.05)).toEqual([
    true,
    true,
  ]);
  expect(output).toContain("both copies match");
  await page.getByRole("button", { name: "Go to where copy begins" }).last().click();
  await expect.poll(() => reader.cycle()).toBeGreaterThan(50_000);

  await reader.replace("both_movers.py", '"AB"]', '"AC"]');
  await expect(panel(page)).toContainText(/has changed since it ran.*host\.toml/s);
  await reader.button("Run").click();
  await expect(panel(page).getByRole("alert")).toContainText(/both_movers\.py:\d+/, PATIENT);
  await expect(reader.banner).toContainText("The script failed");
});
