// Cuts the page's fonts down to the characters and weights that it uses. The build runs this.
// Any other character is drawn in a font of the system's.

import { mkdir, readFile, writeFile } from "node:fs/promises";

import subsetFont from "subset-font";

const ASCII = String.fromCodePoint(...Array.from({ length: 95 }, (_, index) => 32 + index));
const CHARACTERS = `${ASCII}\u00a0µ×·–—‘’“”…−²³°`;

// The package's published types lack its newest option.
type Options = NonNullable<Parameters<typeof subsetFont>[2]> & { keepFeatures: string[] };

async function cut(source: string, name: string, options: Options): Promise<void> {
  const whole = await readFile(`node_modules/${source}`);
  const part = await subsetFont(whole, CHARACTERS, { targetFormat: "woff2", ...options });
  await writeFile(`target/fonts/${name}.woff2`, part);
}

await mkdir("target/fonts", { recursive: true });
await cut("@fontsource-variable/inter/files/inter-latin-wght-normal.woff2", "inter", {
  variationAxes: { wght: { min: 400, max: 700 } },
  keepFeatures: ["kern", "tnum"],
});
// The page turns ligatures off, so the glyphs that only they reach can go.
await cut("@fontsource/jetbrains-mono/files/jetbrains-mono-latin-400-normal.woff2", "mono", {
  keepFeatures: [],
});
