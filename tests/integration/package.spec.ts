// The tarball, installed outside the checkout.

import { existsSync, readdirSync, readFileSync } from "node:fs";

import type { Report } from "../../web/glue/engine.ts";
import { expect, HALO, reportOf, test } from "./fixtures.ts";
import { CHECKOUT } from "./folder.ts";

const PROGRAM = "node_modules/.bin/fabricscope-web";

test("it stands alone, with its licences and the crates' version", ({ project }) => {
  const installed = readdirSync(`${project.path}/node_modules`);
  expect(installed.filter((name) => !name.startsWith("."))).toEqual(["fabricscope-web"]);
  const read = (name: string) => project.read(`node_modules/fabricscope-web/${name}`);
  expect(read("dist/licences.txt")).toMatch(/= @codemirror\/view =[^]*= fflate =/);
  expect(read("dist/inter-licence.txt")).toContain("Open Font License");
  expect(read("target/npm/licences.txt")).toContain("= markdown-it =");
  expect(read("LICENSE-MIT")).toContain("Permission");
  const version = project.run(`${PROGRAM} --version`).trim();
  expect(readFileSync(`${CHECKOUT}/Cargo.toml`, "utf8")).toContain(`\nversion = "${version}"`);
});

test("the engine runs in Node, and the types describe a real report", ({ project }) => {
  project.write({
    "main.js": `
      import { run } from "fabricscope-web";
      import { lesson } from "fabricscope-web/engine.js";
      const { files } = await lesson("${HALO}", "serial");
      const runs = [run(files), run(files, { set: { B: 32 } }), run({ ...files, "moat.w": "main {" })];
      console.log(JSON.stringify(await Promise.all(runs)));`,
  });
  const json = project.run("node main.js");
  const verdicts = (JSON.parse(json) as Report[]).map((report) => report.verdict.kind);
  expect(verdicts).toEqual(["finished", "deadlock", "rejected"]);

  // A literal may neither lack a field nor have one too many.
  project.write({
    "typed.ts": `
      import "fabricscope-web/embed.js";
      import { type Report, run } from "fabricscope-web";
      const reports: Report[] = ${json};
      reports.push(await document.createElement("fabric-scope").report());
      // @ts-expect-error
      await run({}, { cycles: "many" });`,
  });
  project.run(`"${CHECKOUT}/node_modules/.bin/tsc" --strict --noEmit --module nodenext typed.ts`);
});

test("the server shows the page, and demos to other origins", async ({ project, host, page }) => {
  const site = await project.serve();
  expect(new URL(site).hostname).toBe("127.0.0.1");
  await page.goto(site);
  await page.getByRole("link", { name: "Start the first lesson" }).click();
  await expect(page.getByRole("status").first()).toContainText("finishes");

  project.write({
    "index.html": `<script type="module" src="${site}embed.js"></script>
      <fabric-scope lesson="${HALO}"></fabric-scope>`,
  });
  await page.goto(host);
  expect((await reportOf(page.locator("fabric-scope"))).verdict.kind).toBe("finished");
});

test("the server compresses the site, and serves nothing else", async ({ project }) => {
  const site = await project.serve();
  const types = {
    "engine.wasm": "application/wasm",
    "main.js": "text/javascript",
    "page.css": "text/css",
  };
  for (const [name, type] of Object.entries(types)) {
    const response = await fetch(site + name, { headers: { "Accept-Encoding": "gzip" } });
    expect(Object.fromEntries(response.headers)).toMatchObject({
      "content-type": type,
      "content-encoding": "gzip",
      "access-control-allow-origin": "*",
    });
    const file = readFileSync(`${project.path}/node_modules/fabricscope-web/dist/${name}`);
    expect(file.equals(Buffer.from(await response.arrayBuffer()))).toBe(true);
  }
  for (const path of ["absent.js", "..%2FLICENSE-MIT", "lessons/", "%"]) {
    expect((await fetch(site + path)).status, path).toBe(404);
  }
  expect((await fetch(site, { method: "POST" })).status).toBe(405);

  for (const [flags, status, message] of [
    [`--port ${new URL(site).port}`, 1, "is in use"],
    ["--port eighty", 2, "a port is a number"],
    ["sevre", 2, "there is no command `sevre`"],
  ] as const) {
    const stderr = expect.stringContaining(message);
    expect(project.attempt(`${PROGRAM} ${flags}`)).toMatchObject({ status, stderr });
  }
});

test("a copy replaces an earlier one, and no one else's files", ({ project }) => {
  project.write({
    "mine/index.html": "mine",
    "old/on-demand/files.json": `["embed.js", "outdated.js"]`,
    "old/embed.js": "",
    "old/outdated.js": "",
    "old/CNAME": "mine",
  });
  expect(project.attempt(`${PROGRAM} copy mine`).stderr).toContain("holds other files");
  expect(project.read("mine/index.html")).toBe("mine");

  project.run(`${PROGRAM} copy old`);
  expect(project.read("old/embed.js")).toContain("fabric-scope");
  expect(project.read("old/CNAME")).toBe("mine");
  expect(existsSync(`${project.path}/old/outdated.js`)).toBe(false);
});
