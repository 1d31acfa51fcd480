// Sphinx and MkDocs, as docs/books.md has them.

import { cycleOf, expect, reportOf, test } from "./fixtures.ts";
import { recipe } from "./recipe.ts";

for (const [generator, output] of Object.entries({ Sphinx: "_build", MkDocs: "site" })) {
  test(`the recipe for ${generator} gives a live demo`, async ({ project, host, page }) => {
    const { files, commands } = recipe(generator);
    project.write(files);
    project.run(commands);

    await page.goto(`${host}${output}/`);
    const demo = page.locator("fabric-scope");
    expect((await reportOf(demo)).verdict.kind).toBe("finished");
    await expect.poll(() => cycleOf(demo)).toBe(40);
    await demo.getByRole("button", { name: /^Play/ }).click();
    await expect.poll(() => cycleOf(demo)).toBeGreaterThan(40);
  });
}
