// `<fabric-scope>`: what it shows, and its members.

import { readdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

import type { FabricScope } from "../../web/glue/embed/embed.ts";
import { expect, HALO, Reader } from "./fixtures.ts";
import { cycleOf, demos, ready, reportOf, test } from "./hosting.ts";

const TEMPLATE = "tutorial/templates/2-two-pes";
const STUCK = `lesson="${HALO}" variant="serial" set="B=32 T=1"`;
const FILES = readdirSync(TEMPLATE).map(
  (name) => [name, readFileSync(`${TEMPLATE}/${name}`, "utf8")] as const,
);

const child = (name: string, text: string) =>
  `<script type="text/plain" data-file="${name}">\n${text}</script>`;

test("one tag plays a lesson from another origin, under a strict policy", async ({
  hosting,
  reader,
  page,
}) => {
  const { origin } = new URL(reader.site);
  const policy = `default-src 'none'; script-src ${origin} 'wasm-unsafe-eval'; connect-src ${origin}; worker-src ${origin} blob:; img-src 'self' data:`;
  const panes = "verdict transport legend narration settings panels timeline guide";
  await hosting.open(
    `<fabric-scope lesson="space-filling-route" panes="${panes}" editable></fabric-scope>`,
    { policy },
  );
  await expect(reader.banner).toContainText("finishes");
  await reader.button("Play").click();
  await expect.poll(() => reader.blobs([0x00, 0x72, 0xb2], 2)).not.toEqual([]);
  await reader.button("Timing").click();
  await expect(page.locator(".chart svg, .per-pe").first()).toBeVisible();
  await (await reader.editor("origin.w")).press("ControlOrMeta+End");
  await page.keyboard.type("oops!");
  await expect(page.locator(".cm-lintRange-error")).toBeVisible();
  await demos(page).evaluate((it) => {
    it.setAttribute("panes", "verdict");
  });
  await expect(reader.button("Timing")).toBeHidden();
  await expect(reader.banner).toContainText("rejected");
  await reader.button("Reset").click();
  await expect(reader.banner).toContainText("finishes");
});

test("its members and events drive and tell of the run", async ({ hosting, page }) => {
  await hosting.open(`<script>heard = []; for (const type of ["verdict", "cyclechange"])
    addEventListener(type, (event) => heard.push([type, event.detail]))</script>
    <fabric-scope ${STUCK} at="queue-full color=c after=1" select="1,2" speed="64"></fabric-scope>`);
  const demo = demos(page);
  await ready(demo);
  const { verdict } = await reportOf(demo);
  expect(verdict.kind).toBe("deadlock");
  expect(await cycleOf(demo)).toBeGreaterThan(100);
  expect(await cycleOf(demo)).toBeLessThan(verdict.cycle);
  const seek = (cycle: number) =>
    demo.evaluate((it: FabricScope, to) => it.seek(to).then(() => it.cycle), cycle);
  expect([await seek(7), await seek(7), await seek(1e12)]).toEqual([7, 7, verdict.cycle]);
  const heard = await page.evaluate<[string, object][]>("heard");
  expect(heard).toContainEqual(["cyclechange", { cycle: 7 }]);
  expect(heard.filter(([type]) => type === "verdict")).toEqual([
    ["verdict", expect.objectContaining({ kind: "deadlock" })],
  ]);

  await demo.evaluate((it) => {
    it.setAttribute("cycle", "20");
  });
  await expect.poll(() => cycleOf(demo)).toBe(20);
  await demo.evaluate((it: FabricScope) => {
    it.play();
  });
  await expect.poll(() => cycleOf(demo)).toBeGreaterThan(25);
  await demo.evaluate((it: FabricScope) => {
    it.pause();
  });
  await expect(demo.getByRole("button", { name: "Play" })).toBeVisible();
  const changed = await demo.evaluate((it: FabricScope) => {
    it.setAttribute("set", "B=4");
    return it.report();
  });
  expect(changed.verdict.kind).toBe("finished");
});

test("sources come inline, from a folder, or over a lesson's", async ({ hosting, page }) => {
  const files = Object.fromEntries(FILES.map(([name, text]) => [`demos/pair/${name}`, text]));
  await hosting.open(
    `<fabric-scope row="large">${FILES.map((file) => child(...file)).join("")}</fabric-scope>
     <fabric-scope src="demos/pair" row="large"></fabric-scope>
     <fabric-scope lesson="${HALO}">${child("moat.w", "sp socket a, b, c, d; main {}")}</fabric-scope>`,
    { files },
  );
  const [inline, fetched, replaced] = await Promise.all((await demos(page).all()).map(reportOf));
  expect(inline?.checks.map(({ passed }) => passed)).toEqual([true, true]);
  expect(fetched).toEqual(inline);
  expect(replaced?.verdict.kind).toBe("starved");
  expect(hosting.asked.filter((path) => path.includes("pair"))).toHaveLength(FILES.length);
});

test("an author's mistake is said in the demo's place", async ({ hosting, page }) => {
  const mistakes = [
    ['lesson="nope"', "There is no lesson “nope”"],
    [`lesson="${HALO}" row="b9" panes="grid"`, "Try tutorial or b8"],
    [`lesson="${HALO}" panes="code"`, "no pane"],
    ['src="nowhere"', "bench.paint could not be fetched"],
    ['state="1.AAAA"', "cut off"],
  ];
  await hosting.open(mistakes.map(([it]) => `<fabric-scope ${it ?? ""}></fabric-scope>`).join(""));
  for (const [index, [, said]] of mistakes.entries()) {
    await demos(page).nth(index).scrollIntoViewIfNeeded();
    await expect(demos(page).nth(index)).toContainText(said ?? "");
  }
  await expect(ready(demos(page).first())).rejects.toThrow("no lesson");
});

test("with the grid alone it has just Play, loops, and opens in the full page", async ({
  hosting,
  reader,
  page,
}) => {
  await hosting.open(
    `<fabric-scope ${STUCK} panes="grid" cycle="150" speed="64" autoplay loop></fabric-scope>`,
  );
  const demo = demos(page);
  await expect(demo.getByRole("button")).toHaveText([/Play|Pause/]);
  await expect.poll(() => cycleOf(demo), { intervals: [50] }).toBeGreaterThan(160);
  await expect.poll(() => cycleOf(demo), { intervals: [50] }).toBeLessThan(150);
  await demo.evaluate((it: FabricScope) => it.seek(99));
  await expect(async () => {
    const full = await page.context().newPage();
    await full.goto((await demo.getByRole("link").getAttribute("href")) ?? "");
    await expect(full.getByRole("status")).toContainText("Deadlock");
    await expect(full.getByRole("slider", { name: "Cycle" })).toHaveValue("99", { timeout: 2000 });
  }).toPass();
  await expect(reader.banner).toBeHidden();
});

test("Embed writes a tag, an iframe and a file that all show the edit", async ({
  hosting,
  reader,
  page,
  context,
}) => {
  await reader.open();
  await reader.replace("moat.w", "d[] <- OUTSIDE;", "");
  await expect(reader.banner).toContainText("Starved");
  const [tag, frame, file] = await reader.inMenu("Share", async (menu) => {
    const snippet = async (form: RegExp) => {
      await expect(menu.getByLabel("Snippet")).toHaveValue(form);
      return menu.getByLabel("Snippet").inputValue();
    };
    await reader.button("Embed").click();
    await menu.getByLabel("editable").check();
    const tag = await snippet(/<fabric-scope state=.* editable>/);
    await menu.getByLabel("as an iframe").check();
    return [
      tag,
      await snippet(/^<iframe/),
      await reader.saved(reader.button("Save as one HTML file")),
    ];
  });
  await hosting.open(tag);
  await expect(reader.banner).toContainText("Starved");
  await hosting.open(frame);
  await expect(page.frameLocator("iframe").getByRole("status")).toContainText("Starved");
  expect(await page.frames()[1]?.evaluate(() => document.body.scrollHeight - innerHeight)).toBe(0);

  await context.setOffline(true);
  const alone = new Reader(await context.newPage(), "");
  await alone.page.goto(pathToFileURL(file).href);
  await expect(alone.banner).toContainText("Starved");
  const start = await alone.cycle();
  await alone.button("Play").click();
  await expect.poll(() => alone.cycle()).toBeGreaterThan(start);
  await alone.page.getByRole("combobox", { name: "Show" }).selectOption("Stalls");
  await expect(alone.page.getByRole("group", { name: "Legend" })).toContainText("100% of cycles");
  await alone.write("moat.w", "main { oops }");
  await expect(alone.banner).toContainText("rejected");
});
