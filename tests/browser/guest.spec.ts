// How demos behave in someone else's page.

import type { FabricScope } from "../../web/glue/embed/embed.ts";
import { expect, HALO, SLOW } from "./fixtures.ts";
import { cycleOf, demos, ready, test } from "./hosting.ts";

const demo = (attributes = "", children = "") =>
  `<fabric-scope lesson="${HALO}" ${attributes}>${children}</fabric-scope>`;
const SPACER = '<div style="height: 2000px"></div>';

test(
  "twenty share a download and two workers, rest out of view, and clean up",
  SLOW,
  async ({ hosting, reader, page }) => {
    const asked: string[] = [];
    page.on("request", (request) => asked.push(request.url().replace(reader.site, "")));
    await hosting.open(SPACER + demo("autoplay speed=1").repeat(20));
    await page.waitForFunction(() => customElements.get("fabric-scope"));
    expect(asked.slice(1)).toEqual(["embed.js"]);

    for (const each of await demos(page).all()) {
      await each.scrollIntoViewIfNeeded();
      await ready(each);
    }
    expect(page.workers()).toHaveLength(2);
    expect(asked.filter((file) => /\.(wasm|xz|bin|css)$/.test(file)).sort()).toEqual([
      "demo.css",
      `lessons/${HALO}.bin`,
      "page.wasm.xz",
      "panes.css",
      "worker.wasm.xz",
    ]);
    const [first, last] = [demos(page).first(), demos(page).last()];
    const [rested, start] = [await cycleOf(first), await cycleOf(last)];
    await expect.poll(() => cycleOf(last)).toBeGreaterThan(start + 1);
    expect(await cycleOf(first)).toBe(rested);
    await first.scrollIntoViewIfNeeded();
    await expect.poll(() => cycleOf(first)).toBeGreaterThan(rested);

    const kept = await first.elementHandle();
    await page.evaluate(() => {
      document.body.replaceChildren();
    });
    await expect.poll(() => page.workers()).toEqual([]);
    await kept.evaluate((it) => document.body.appendChild(it));
    await expect(reader.banner).toContainText("bit for bit");
  },
);

test("when one demo's engine crashes, its neighbour's starts again", async ({ hosting, page }) => {
  await hosting.open(demo('panes="verdict"').repeat(3) + "<style>body { zoom: 0.4 }</style>");
  for (const each of await demos(page).all()) await ready(each);
  const replaced = page.waitForEvent("worker");
  // The first worker has engines 0 and 2, and no request has this tag.
  await page
    .workers()[0]
    ?.evaluate(() =>
      dispatchEvent(new MessageEvent("message", { data: [0, Uint8Array.of(1, 99)] })),
    );
  await replaced;
  await expect(page.getByRole("status").filter({ hasText: "The engine stopped" })).toHaveCount(1);
  await expect(page.getByRole("status").filter({ hasText: "bit for bit" })).toHaveCount(2);
});

test("the wheel and the keys are the page's until it has the focus", async ({
  hosting,
  reader,
  page,
}) => {
  await hosting.open(
    `${demo()}${SPACER}<script>keys = []; onkeydown = (event) => keys.push(event.key)</script>`,
  );
  await ready(demos(page));
  const scrolled = () => page.evaluate(() => scrollY);
  await page.keyboard.press("ArrowRight");
  await reader.canvas.hover();
  await page.mouse.wheel(0, 50);
  await expect.poll(scrolled).toBe(50);

  await reader.button("One cycle forward").click();
  await reader.canvas.hover();
  await page.mouse.wheel(0, 50);
  await page.keyboard.press("ArrowRight");
  await expect.poll(() => cycleOf(demos(page))).toBe(2);
  await page.keyboard.press("Escape");
  await page.keyboard.press("x");
  expect([await scrolled(), await page.evaluate("keys")]).toEqual([50, ["ArrowRight", "x"]]);
});

test("styles do not leak, and the theme is the host's", async ({ hosting, reader, page }) => {
  await hosting.open(`<style>* { letter-spacing: 9px; font: italic 30px serif !important } button { display: none }
    .dark { color: oklch(0.9 0 0); background: black }</style>${demo()}<p class="banner badge">Mine</p>`);
  await ready(demos(page));
  await expect(reader.button("Play")).toHaveCSS("letter-spacing", "normal");
  await expect(reader.button("Play")).toHaveCSS("font-style", "normal");
  await expect(page.getByText("Mine")).toHaveCSS("display", "block");
  const theme = (name: string) =>
    expect(page.locator(".workspace")).toHaveCSS("color-scheme", name);
  await theme("light");
  await page.evaluate(() => (document.documentElement.className = "dark"));
  await theme("dark");
  await demos(page).evaluate((it) => {
    it.setAttribute("theme", "light");
  });
  await theme("light");
});

test("a picture stands in without script, and in print", async ({
  hosting,
  reader,
  page,
  browser,
}) => {
  await hosting.open(
    demo("", '<svg role="img" aria-label="Still" width="300" height="200"></svg>'),
  );
  const still = page.getByRole("img", { name: "Still" });
  await ready(demos(page));
  await expect(still).toBeHidden();
  await page.emulateMedia({ media: "print" });
  await expect(still).toBeVisible();
  await expect(reader.canvas).toBeHidden();
  const plain = await browser.newPage({ javaScriptEnabled: false });
  await plain.goto(page.url());
  await expect(plain.getByRole("img", { name: "Still" })).toBeVisible();
  await plain.close();
});

test("with every pane it fits 360 pixels", async ({ hosting, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await hosting.open(
    demo('editable panes="verdict transport legend narration settings panels timeline guide"'),
  );
  await ready(demos(page));
  const controls = await page.locator(".demo :is(.button, select, input, canvas):visible").all();
  const edges = await Promise.all(
    controls.map((it) => it.evaluate((it) => it.getBoundingClientRect().right)),
  );
  expect(edges.length).toBeGreaterThan(20);
  expect(Math.max(...edges)).toBeLessThanOrEqual(352);
});

test("a demo that is removed as it starts keeps nobody waiting", async ({ hosting, page }) => {
  await hosting.open(SPACER + demo());
  await page.waitForFunction(() => customElements.get("fabric-scope"));
  const settled = await demos(page).evaluate(async (it: FabricScope) => {
    const promises = [it.ready, it.report()];
    it.remove();
    return (await Promise.allSettled(promises)).map(({ status }) => status);
  });
  expect(settled).toEqual(["rejected", "rejected"]);
});
