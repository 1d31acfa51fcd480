// A teacher's own classes and lessons.

import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";

import { unzipSync } from "fflate";

import { drawSquare } from "./drawing.ts";
import { expect, program, Reader, SLOW } from "./fixtures.ts";
import { test } from "./hosting.ts";

const ODD = "1. <img src=x onerror=alert(1)> *not* {{N}} `bold` # [a](javascript:b)";

function write(folder: string, files: Record<string, string | Uint8Array>): string {
  const root = test.info().outputPath(folder);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(`${root}/${name}`), { recursive: true });
    writeFileSync(`${root}/${name}`, content);
  }
  return root;
}

async function addMoment(reader: Reader, title: string, note: string): Promise<void> {
  await reader.inMenu("Teach", async (menu) => {
    await menu.getByLabel("Title").fill(title);
    await menu.getByLabel("Note").fill(note);
    await reader.button("Add this moment").click();
    await expect(menu.locator(".moments")).toContainText(title);
  });
}

/** The first lesson of `docs/teaching.md`. */
function example(): Record<string, string> {
  const page = readFileSync("docs/teaching.md", "utf8");
  const block = (fence: string) =>
    new RegExp(`^${fence}\\n([^]*?)^${/`+/.exec(fence)?.[0] ?? ""}$`, "m").exec(page)?.[1] ?? "";
  const sources = ["bench.paint", "send.w", "take.w", "reference.w", "test.rc"].map(
    (name) => [name, readFileSync(`tutorial/templates/2-two-pes/${name}`, "utf8")] as const,
  );
  return {
    ...Object.fromEntries(sources),
    "lesson.toml": block("```toml"),
    "lesson.md": block("````markdown"),
  };
}

test("moments become a class, which exports as a lesson that checks and opens", async ({
  reader,
  page,
}) => {
  await drawSquare(reader);
  await page.keyboard.press("End");
  await addMoment(reader, "Stuck <b>", ODD);
  await reader.open("?variant=serial&set=B%3D8&select=2,1&isolate=a&cycle=55");
  await addMoment(reader, "A halo", "Eight by eight.");
  await reader.button("Teach").click();
  await reader.button("Move moment 2 up").click();
  await expect(page.locator(".moments a")).toHaveText(["1. A halo", "2. Stuck <b>"]);
  const zip = await reader.saved(page.locator(".menu").getByRole("button", { name: "Export" }));

  await reader.button("Present the class").click();
  await expect(page.locator(".presenting .prose")).toContainText("Eight by eight.");
  await expect.poll(() => reader.cycle()).toBe(55);
  await expect(reader.button("Show only color a")).toHaveAttribute("aria-pressed", "true");
  await page.keyboard.press("PageDown");
  await expect(page.locator(".prose p")).toHaveText(ODD);
  await expect(reader.banner).toContainText("Deadlock");
  await page.keyboard.press("Escape");

  const folder = write("class", unzipSync(readFileSync(zip)));
  expect(spawnSync(program("FABRICSCOPE"), ["check", folder]).stderr.toString()).toBe(
    "2 passed, 0 failed\n",
  );
  await reader.pick("Open a zip…", zip);
  await expect(page).toHaveURL(/#\/lesson\/own:my-class/);
  await expect(page.getByRole("spinbutton", { name: /^B:/ })).toHaveValue("8");
});

test("a class that is saved as one page keeps its steps", SLOW, async ({ reader, page }) => {
  await reader.open("?set=B%3D8");
  await addMoment(reader, "A halo", "Eight by eight.");
  await reader.open("?variant=serial");
  await addMoment(reader, "In series", "One after another.");
  await reader.button("Teach").click();
  await page.locator(".moments a").first().click();
  await expect(page.getByRole("heading", { name: "A halo" })).toBeVisible();
  const html = await reader.inMenu("Share", async (menu) => {
    await reader.button("Embed").click();
    await menu.getByLabel("guide").check();
    return reader.saved(reader.button("Save as one HTML file"));
  });

  await page.context().setOffline(true);
  const alone = new Reader(await page.context().newPage(), "");
  await alone.page.goto(pathToFileURL(html).href);
  await expect(alone.page.locator(".prose")).toContainText("Eight by eight.");
  await alone.button("Next").click();
  await expect(alone.page.locator(".prose")).toContainText("One after another.");
  await expect(alone.banner).toContainText("bit for bit");
});

test("a folder opens as a lesson, again when it changes, and stays", async ({ reader, page }) => {
  await reader.open();
  const files = example();
  await reader.pick("Open a folder…", write("week 3", files));
  await expect(page.getByRole("heading", { name: "One hop" })).toBeVisible();

  const prose = `${files["lesson.md"] ?? ""}\n## Last\n\n\`\`\`toml stage\nrow = "nine"\n\`\`\`\n`;
  await reader.pick("Open a folder…", write("week 3", { "lesson.md": prose }));
  const line = prose.split("\n").indexOf('row = "nine"') + 1;
  await expect(page.getByRole("dialog")).toContainText(
    `lesson.md:${String(line)}:7: the lesson has no row`,
  );
  await reader.button("Close").click();

  await reader.pick("Open a folder…", write("week 3", { "lesson.md": "## Changed\r\n\r\nText." }));
  await expect(page.getByRole("heading", { name: "Changed" })).toBeVisible();
  await page.reload();
  await expect(page.getByRole("heading", { name: "Changed" })).toBeVisible();

  // Whoever gets the link does not have the lesson.
  const link = await reader.shareLink();
  await page.evaluate(() => {
    localStorage.clear();
  });
  await page.goto(link);
  await expect(page.locator(".unguided")).toContainText("finish");
});

test("a lesson opens by URL, and its HTML and script links stay text", async ({
  hosting,
  reader,
  page,
}) => {
  const prose =
    "## <i>One</i>\n\n<script>alert(1)</script>\n\n[go](javascript:alert(1)) [on](https://example.org/)";
  const files = Object.entries(example()).flatMap(([name, text]) => [
    [`good/${name}`, name === "lesson.md" ? prose : text] as const,
    [`bad/${name}`, name === "lesson.md" ? "## One\n\n{{nothing}}" : text] as const,
  ]);
  await hosting.open("", { files: Object.fromEntries(files) });
  const { origin } = new URL(page.url());
  await reader.open();
  await reader.button("Teach").click();
  await page.getByLabel("The URL of a lesson’s folder").fill(`${origin}/good/lesson.toml`);
  await page.keyboard.press("Enter");
  await expect(page.locator(".prose")).toContainText("<i>One</i><script>alert(1)</script>");
  await expect(page.locator(".prose a")).toHaveText("on");
  await expect(reader.banner).toContainText("finishes");
  await page.goto(await reader.shareLink());
  await expect(page.getByRole("combobox", { name: "Lesson" })).toContainText("(shared)");
  await expect(page.locator(".prose a")).toHaveText("on");

  await page.goto(`${reader.site}index.html#/lesson/${origin}/bad/`);
  await expect(page.getByRole("alert")).toContainText(
    "lesson.md:3:1: there is no figure `nothing`",
  );
});
