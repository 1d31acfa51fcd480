// Run by `cargo xtask build`, from the top of the repository.

import { writeFileSync } from "node:fs";

import { build } from "esbuild";
import { rollup } from "rollup";
import { dts } from "rollup-plugin-dts";

import { filesIn } from "../folders.ts";
import { bundledLicences } from "./licences.ts";

const FOLDER = "target/npm";
const PROGRAM = "web/node/cli.ts";

await build({
  entryPoints: [PROGRAM],
  outdir: FOLDER,
  bundle: true,
  platform: "node",
  format: "esm",
  // Some of what is bundled is CommonJS, and requires Node's own modules.
  banner: { js: `const require = (await import("node:module")).createRequire(import.meta.url);` },
});

const types = await rollup({
  input: { engine: "web/glue/engine.ts", embed: "web/glue/embed/embed.ts" },
  plugins: [dts()],
});
await types.write({ dir: FOLDER });

writeFileSync(`${FOLDER}/licences.txt`, await bundledLicences([PROGRAM]));
// What cuts the fonts is no part of the site.
const glue = filesIn("web/glue").filter((name) => name.endsWith(".ts") && name !== "fonts.ts");
writeFileSync("dist/licences.txt", await bundledLicences(glue.map((name) => `web/glue/${name}`)));
