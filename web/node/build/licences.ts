import { readdirSync, readFileSync } from "node:fs";

import { build } from "esbuild";

/** The licence of every npm package that the scripts pull in. */
export async function bundledLicences(scripts: string[]): Promise<string> {
  const { metafile } = await build({
    entryPoints: scripts,
    bundle: true,
    platform: "node",
    format: "esm",
    external: ["#wasm/*", "*.css", "*.svg"],
    metafile: true,
    outdir: "unwritten",
    write: false,
  });
  const folders = Object.keys(metafile.inputs).flatMap(
    (path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
  );
  return [...new Set(folders)].sort().map(licenceIn).join("\n\n");
}

function licenceIn(folder: string): string {
  const name = folder.replace(/^.*node_modules\//, "");
  const file = readdirSync(folder).find((it) => /^licen[cs]e/i.test(it));
  const text = file ? readFileSync(`${folder}/${file}`, "utf8").trim() : declaredIn(folder);
  return `===== ${name} =====\n\n${text}\n`;
}

/** For a package that comes without the text of its licence. */
function declaredIn(folder: string): string {
  const { license, author } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8")) as {
    license?: string;
    author?: string | { name: string };
  };
  if (!license || !author) throw new Error(`${folder} is bundled, but states no licence`);
  return `Copyright ${typeof author === "string" ? author : author.name}. Licence: ${license}.`;
}
