// Fetches the lesson that the URL names, and hands it to the page.

import init, { openPage } from "#wasm/page";

/** Each lesson's id and title. */
type Catalog = [id: string, title: string][];

const beside = (path: string) => new URL(path, import.meta.url);

async function fetchFile(path: string): Promise<Response> {
  const response = await fetch(beside(path));
  if (!response.ok) throw new Error(`${path} could not be fetched (${response.status.toString()})`);
  return response;
}

function wantedLesson(): string | undefined {
  return /^#\/lesson\/([^?/]+)/.exec(location.hash)?.[1];
}

function say(root: HTMLElement, message: string, catalog: Catalog = []): void {
  const notice = Object.assign(document.createElement("p"), {
    className: "splash",
    role: "alert",
    textContent: message,
  });
  for (const [id, title] of catalog) {
    const href = `#/lesson/${id}`;
    notice.append(Object.assign(document.createElement("a"), { href, textContent: title }));
  }
  root.replaceChildren(notice);
}

async function open(root: HTMLElement): Promise<void> {
  const ready = Promise.all([
    init({ module_or_path: beside("page.wasm") }),
    // A canvas does not redraw its text when a font arrives. Without it, the system's will do.
    document.fonts.load("1em Inter").catch(() => []),
  ]);
  const catalog = (await (await fetchFile("lessons.json")).json()) as Catalog;
  const ids = catalog.map(([id]) => id);
  const id = wantedLesson() ?? ids[0];
  addEventListener("hashchange", () => {
    if ((wantedLesson() ?? ids[0]) !== id) location.reload();
  });
  if (id === undefined || !ids.includes(id)) {
    say(root, "There is no lesson at this address. These are the lessons:", catalog);
    return;
  }
  const [response] = await Promise.all([fetchFile(`lessons/${id}.bin`), ready]);
  const lesson = new Uint8Array(await response.arrayBuffer());
  const titles = catalog.map(([, title]) => title);
  root.replaceChildren();
  openPage(root, lesson, ids, titles, beside("worker.js").href);
}

const root = document.getElementById("fabricscope");
if (root) {
  await open(root).catch((error: unknown) => {
    say(root, `Fabricscope could not start. Try reloading the page. ${String(error)}`);
  });
}
