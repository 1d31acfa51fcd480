// Books that the real mdBook builds.

import { cpSync, readdirSync, statSync } from "node:fs";

import { readState } from "../../web/glue/link.ts";
import { cycleOf, expect, HALO, reportOf, test } from "./fixtures.ts";
import { CHECKOUT } from "./folder.ts";
import { recipe } from "./recipe.ts";

const { files, commands } = recipe("mdBook");

const AWKWARD = `// </script> <b>&amp; "quoted" *stars*

sp got;

main { got <- 1.0; }
`;

const NESTED = {
  "src/SUMMARY.md": "- [Demos](demos.md)\n  - [Deep](part/deep/README.md)\n- [Draft]()\n",
  "src/part/deep/pe.w": AWKWARD,
  "src/part/deep/README.md": `# Deep

1. A folder:
   ~~~fabricscope src=../relay row=large id=folder
   ~~~
   *After* it.

> ~~~fabricscope id=awkward panes=source file=pe.w
> --- bench.paint
> tile() : code('pe [])
> --- pe.w
> ${AWKWARD.replaceAll("\n", "\n> ")}~~~

~~~fabricscope id=included
--- bench.paint
tile() : code('pe [])
--- pe.w
{{#include pe.w}}
~~~

~~~fabricscope id=step lesson=${HALO} step=10 expect=deadlock
~~~

~~~~markdown
~~~fabricscope lesson=only-an-example
~~~
~~~~
`,
};

test("the recipe gives live demos, with pictures to stand in", async ({
  project,
  host,
  page,
  browser,
}) => {
  project.write(files);
  project.run(commands);

  await page.goto(`${host}book/`);
  const demos = page.locator("fabric-scope");
  const verdicts = [];
  for (const demo of await demos.all()) verdicts.push((await reportOf(demo)).verdict.kind);
  expect(verdicts).toEqual(["finished", "deadlock", "finished"]);

  const plain = await browser.newPage({ javaScriptEnabled: false });
  await plain.goto(`${host}book/`);
  const picture = plain.getByAltText("The grid at cycle 40", { exact: true });
  expect((await picture.boundingBox())?.height).toBeGreaterThan(300);
  expect(await (await fetch((await picture.getAttribute("src")) ?? "")).text()).toContain(
    "cycle 40<",
  );
  await plain.close();
});

test("demos live in nested chapters, and keep the book's manners", async ({
  project,
  host,
  page,
}) => {
  project.write({ ...files, ...NESTED });
  cpSync(`${CHECKOUT}/tutorial/templates/2-two-pes`, `${project.path}/src/part/relay`, {
    recursive: true,
  });
  project.run(commands);
  const [folder, awkward] = [page.locator("li #folder"), page.locator("blockquote #awkward")];

  await test.step("blocks of every kind", async () => {
    await page.goto(`${host}book/part/deep/`);
    expect((await reportOf(folder)).hops).toBe(500);
    await expect(page.locator("main li em")).toHaveText("After");
    await reportOf(awkward);
    await expect(awkward).toContainText(`</script> <b>&amp; "quoted" *stars*`);
    for (const demo of [awkward, page.locator("#included")]) {
      const shared = await readState((await demo.getAttribute("state")) ?? "");
      expect(shared.files).toContainEqual(["pe.w", AWKWARD]);
    }
    expect((await reportOf(page.locator("#step"))).verdict.kind).toBe("deadlock");
    await expect(page.locator("main pre > code")).toContainText(
      "~~~fabricscope lesson=only-an-example",
    );
  });

  await test.step("the theme", async () => {
    await folder.scrollIntoViewIfNeeded();
    await page.getByRole("button", { name: "Change theme" }).press("Enter");
    for (const [theme, scheme] of Object.entries({ Coal: "dark", Light: "light" })) {
      await page.getByRole("menuitem", { name: theme }).click();
      await expect(folder.locator("[data-theme]")).toHaveCSS("color-scheme", scheme);
    }
    await page.keyboard.press("Escape");
  });

  await test.step("arrow keys", async () => {
    const address = page.url();
    await folder.evaluate((it: HTMLElementTagNameMap["fabric-scope"]) => it.seek(10));
    await folder.locator("canvas").first().click();
    await page.keyboard.press("ArrowLeft");
    await expect.poll(() => cycleOf(folder)).toBe(9);
    await page.locator("main li em").click();
    expect(page.url()).toBe(address);
    await page.keyboard.press("ArrowLeft");
    await expect(page).toHaveURL(`${host}book/demos.html`);
  });

  await test.step("print.html", async () => {
    await page.addInitScript("window.print = () => {}");
    await page.goto(`${host}book/print.html`);
    expect((await reportOf(folder)).verdict.kind).toBe("finished");
    await expect(folder.locator("> img")).toBeHidden();
    await page.emulateMedia({ media: "print" });
    await expect(folder.locator("> img")).toBeVisible();
    await expect(page.locator("#step > img")).toBeVisible();
  });

  await test.step("another build changes no source, so `mdbook serve` comes to rest", () => {
    const sources = `${project.path}/src`;
    const times = () =>
      readdirSync(sources, { recursive: true, encoding: "utf8" }).map((name) => [
        name,
        statSync(`${sources}/${name}`).ctimeMs,
      ]);
    const before = times();
    project.run(commands);
    expect(times()).toEqual(before);
  });
});

test("another verdict fails the build, at the line that the author sees", ({ project }) => {
  const chapter = files["src/demos.md"]?.replace(" expect=deadlock", "") ?? "";
  project.write({
    ...files,
    "src/demos.md": chapter.replace("# Demos", "{{#include long.txt}}"),
    "src/long.txt": "Many\n\nmore\n\nlines\n",
  });
  const { status, stderr } = project.attempt(commands);
  expect(status).not.toBe(0);
  expect(stderr).toContain("src/demos.md:8: expected `finished`, but the demo gives `deadlock`");
});
