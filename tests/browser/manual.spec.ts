import { readdirSync, readFileSync } from "node:fs";

import { AxeBuilder } from "@axe-core/playwright";

import { expect, test } from "./fixtures.ts";

test("the source links to its language's reference", async ({ reader, page }) => {
  await reader.open();
  await reader.button("bench.paint").click();
  const [manual] = await Promise.all([
    page.context().waitForEvent("page"),
    page.getByRole("link", { name: "Reference" }).click(),
  ]);
  await expect(manual.getByRole("heading", { level: 1 })).toHaveText("Paint");
  await manual.getByRole("navigation").getByRole("link", { name: "Tungsten" }).click();
  await expect(manual.locator("pre .keyword").first()).toHaveText("param");
  expect((await new AxeBuilder({ page: manual }).analyze()).violations).toEqual([]);
});

test("every link in the manual leads somewhere", () => {
  const read = (name: string) => readFileSync(`dist/manual/${name}`, "utf8");
  const links = readdirSync("dist/manual").flatMap((name) =>
    [...read(name).matchAll(/<a href="([^"#:]*)(?:#([^"]*))?"/g)].map(([, page, id]) => ({
      name,
      page: page === "" || page === undefined ? name : page,
      id,
    })),
  );
  expect(links.length).toBeGreaterThan(50);
  expect(links.filter(({ page, id }) => !read(page).includes(id ? `id="${id}"` : ""))).toEqual([]);
});
