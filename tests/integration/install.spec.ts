// Installing from the sources. These compile, in the target directory that xtask names.

import { pathToFileURL } from "node:url";

import type { Report } from "../../web/glue/engine.ts";
import { expect, HALO, test } from "./fixtures.ts";
import { CHECKOUT, type Folder } from "./folder.ts";

/** Always the same place, since cargo keeps a clone of each URL that it has seen. */
const REPOSITORY = `${CHECKOUT}/target/snapshot.git`;

/** Commits the checkout as it stands to a repository of its own, and gives that one's URL. */
function snapshot(folder: Folder): string {
  folder.run(`
    cd "${CHECKOUT}"
    git init --quiet --bare "${REPOSITORY}"
    export GIT_DIR="${REPOSITORY}" GIT_WORK_TREE=.
    git add --all
    git diff --cached --quiet ||
      git -c user.name=test -c user.email= -c commit.gpgsign=false commit --quiet -m Snapshot`);
  return pathToFileURL(REPOSITORY).href;
}

function expectCommandLine(folder: Folder, source: string): void {
  folder.run(`cargo install --quiet --locked --root . ${source}`);
  const json = folder.run(`bin/fabricscope run "${CHECKOUT}/tutorial/main-4-grids/${HALO}" --json`);
  expect((JSON.parse(json) as Report).verdict.kind).toBe("finished");
}

test("cargo installs the command line by path", ({ folder }) => {
  expectCommandLine(folder, `--path "${CHECKOUT}/crates/cli"`);
});

test("cargo installs the command line from a git URL", ({ folder }) => {
  expectCommandLine(folder, `--git "${snapshot(folder)}" fabricscope`);
});

test("npm builds the package from a git URL", async ({ folder }) => {
  folder.install(`git+${snapshot(folder)}`);
  folder.write({
    "main.js": `
      import { lesson, run } from "fabricscope-web";
      console.log((await run((await lesson("${HALO}")).files)).verdict.kind);`,
  });
  expect(folder.run("node main.js")).toBe("finished\n");
  expect(folder.read("node_modules/fabricscope-web/target/npm/embed.d.ts")).toContain(
    "FabricScope",
  );
  expect(await (await fetch(`${await folder.serve()}embed.js`)).text()).toContain("fabric-scope");
});
