// The HTML that puts a demo into another page, or makes one of its own.

import { toBase64 } from "../files.ts";
import { type Shared, writeState } from "../link.ts";
import { fetchFile } from "../site.ts";

export interface Embedding {
  site: URL;
  name: string;
  shared: Shared;
  panes: string;
  /** The names of the attributes without a value, with spaces between them. */
  flags: string;
}

/** The keys of a view that only one pane shows. */
const PANE_OF: Record<string, string | undefined> = {
  step: "guide",
  panel: "panels",
  variable: "panels",
  showing: "panels",
  drawer: "timeline",
  file: "source",
  line: "source",
};

/** In pixels, at the width of a column of text. */
const HEIGHTS: Record<string, number | undefined> = {
  grid: 470,
  verdict: 70,
  legend: 46,
  narration: 38,
  settings: 90,
  source: 340,
  panels: 300,
  timeline: 38,
  guide: 330,
};

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${String(character.charCodeAt(0))};`);
}

/** A lesson as it came is spelled out, so that its author can read and change the tag. */
async function attributes({ shared, panes, flags }: Embedding): Promise<[string, string][]> {
  const shown = [...panes.split(" "), flags.includes("editable") ? "source" : ""];
  const view = [...new URLSearchParams(shared.view)].filter(
    ([key, value]) => value && shown.includes(PANE_OF[key] ?? "grid"),
  );
  const content: [string, string][] =
    shared.lesson && shared.files.length === 0
      ? [["lesson", shared.lesson], ...view]
      : [["state", await writeState({ ...shared, view: new URLSearchParams(view).toString() })]];
  const bare = flags.match(/\S+/g)?.map((flag): [string, string] => [flag, ""]) ?? [];
  return [...content, ["panes", panes], ...bare];
}

export async function element(embedding: Embedding): Promise<string> {
  const pairs = await attributes(embedding);
  const written = pairs.map(([name, value]) => (value ? `${name}="${escaped(value)}"` : name));
  return `<fabric-scope ${written.join(" ")}></fabric-scope>`;
}

export async function frame(embedding: Embedding): Promise<string> {
  const { site, name, panes, flags } = embedding;
  const url = new URL(
    `embed.html#${new URLSearchParams(await attributes(embedding)).toString()}`,
    site,
  );
  const parts = new Set(`${panes} ${flags.replace("editable", "source")}`.split(" "));
  const height = [...parts].reduce((sum, part) => sum + (HEIGHTS[part] ?? 0), 0);
  const size = `width="100%" height="${String(height)}" frameborder="0" loading="lazy"`;
  return `<iframe src="${url.href.replaceAll("&", "&amp;")}" title="${escaped(name)}" ${size}></iframe>`;
}

/** The id of a teacher's own lesson in an exported page. */
export const CARRIED = "own:carried";

/** A page that carries all that its demo could fetch. `web/glue/embed/standalone.ts` unpacks it. */
export async function standalone(
  embedding: Embedding,
  isTensix: boolean,
  ownLesson?: Uint8Array,
): Promise<string> {
  const { site, name, shared, flags } = embedding;
  const own: Record<string, BodyInit | undefined> = ownLesson
    ? {
        "lessons.json": JSON.stringify([[CARRIED, name]]),
        [`lessons/${CARRIED}.bin`]: ownLesson.slice(),
      }
    : {};
  const get = async (path: string) =>
    own[path] ? new Response(own[path]) : fetchFile(new URL(path, site));
  const isNeeded = (path: string) =>
    (path.includes("tensix")
      ? isTensix
      : /^(embed\.js|demo\.|panes\.|worker\.|page\.wasm|lessons\.json|on-demand\/.*\.wasm)/.test(
          path,
        )) ||
    path === `lessons/${shared.lesson ?? ""}.bin` ||
    (path === "on-demand/editor.js" &&
      (flags.includes("editable") || embedding.panes.includes("source")));
  const paths = ((await (await get("on-demand/files.json")).json()) as string[]).filter(isNeeded);
  const carried = [...new Set([...paths, ...Object.keys(own)])].map(async (path) => {
    const zipped = (await get(path)).body?.pipeThrough(new CompressionStream("gzip"));
    return [
      new URL(path, site).href,
      toBase64(new Uint8Array(await new Response(zipped).arrayBuffer())),
    ];
  });
  const cargo = { site, files: Object.fromEntries(await Promise.all(carried)) as unknown };
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${escaped(name)}</title>
<body style="max-width: 960px; margin: 24px auto; padding: 0 12px; font-family: system-ui, sans-serif">
<h1 style="font-size: 20px">${escaped(name)}</h1>
${await element(embedding)}
<script type="application/json" id="cargo">${JSON.stringify(cargo)}</script>
<script type="module">${await (await get("on-demand/standalone.js")).text()}</script>
</html>
`;
}
