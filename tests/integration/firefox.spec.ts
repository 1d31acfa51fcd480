// Playwright drives only a Firefox of its own, so these go through Puppeteer and WebDriver BiDi.

import { launch, type Page } from "puppeteer-core";

import { test as base, expect, HALO, variable } from "./fixtures.ts";

const test = base.extend<{ tab: Page }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads fixtures' names from this pattern
  tab: async ({}, use) => {
    const firefox = await launch({
      browser: "firefox",
      executablePath: variable("FIREFOX"),
      defaultViewport: { width: 1440, height: 900 },
      timeout: 90_000,
    });
    const tab = await firefox.newPage();
    const faults: unknown[] = [];
    tab.on("pageerror", (error) => faults.push(error));
    await use(tab);
    await firefox.close();
    expect(faults).toEqual([]);
  },
});

/** `pierce/` also looks into shadow roots. */
async function expectVerdict(tab: Page, text: string): Promise<void> {
  const banner = async () => (await tab.$("pierce/.banner"))?.evaluate((it) => it.textContent);
  await expect.poll(async () => (await banner()) ?? "", { timeout: 90_000 }).toContain(text);
}

async function expectToPlay(tab: Page): Promise<void> {
  const cycle = () =>
    tab.$eval("pierce/input[aria-label=Cycle]", (it) => Number((it as HTMLInputElement).value));
  const picture = () => tab.$eval("pierce/.grid > canvas", (it) => it.toDataURL());
  await expect.poll(cycle).toBe(40);
  const before = await picture();
  await tab.click("pierce/button.play");
  await expect.poll(cycle).toBeGreaterThan(45);
  await expect.poll(async () => (await picture()) !== before, "the grid changes").toBe(true);
}

test("the page plays, and an edit gives a new verdict", async ({ project, tab }) => {
  await tab.goto(`${await project.serve()}index.html#/lesson/${HALO}?cycle=40`);
  await expectVerdict(tab, "finishes");
  await expectToPlay(tab);

  await tab.click(".file-bar button::-p-text(Edit)");
  await tab.waitForSelector(".cm-focused");
  await tab.keyboard.type("} ");
  await expectVerdict(tab, "rejected");
  await tab.keyboard.press("Backspace");
  await tab.keyboard.press("Backspace");
  await expectVerdict(tab, "finishes");
});

test("a demo from another origin plays, and follows the theme", async ({ project, host, tab }) => {
  project.write({
    "index.html": `<!doctype html>
      <script type="module" src="${await project.serve()}embed.js"></script>
      <fabric-scope lesson="${HALO}" cycle="40"></fabric-scope>`,
  });
  await tab.goto(host);
  await expectVerdict(tab, "finishes");
  await expectToPlay(tab);

  const theme = () => tab.$eval("pierce/[data-theme]", (it) => it.getAttribute("data-theme"));
  expect(await theme()).toBe("light");
  await tab.evaluate(() => (document.body.style.color = "white"));
  await expect.poll(theme).toBe("dark");
});
