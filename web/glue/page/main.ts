// The page: opens what the address names, and ties it to the tab.

import { fetchCourse } from "../front/course.ts";
import { Front } from "../front/index.ts";
import { loadWasm } from "../host.ts";
import { fetchCatalog } from "../lessons.ts";
import { adopt, fetchSheet } from "../sheets.ts";
import { messageOf, once } from "../site.ts";
import { Desk } from "./desk.ts";
import { splash, toast } from "./notices.ts";
import { keepOffline } from "./offline.ts";
import { find, type Link, ownWork, SANDBOX, sandbox } from "./places.ts";
import { Store } from "./store.ts";

const store = new Store();
let desk: Desk | undefined;
let front: Front | undefined;
let visits = 0;

const loadFrontStyle = once(async () => {
  adopt(document, await fetchSheet("front.css"));
});

async function visit(root: HTMLElement): Promise<void> {
  const turn = ++visits;
  // A canvas does not redraw its text when a font arrives. Without it, the system's will do.
  const loading = Promise.all([loadWasm(), document.fonts.load("1em Inter").catch(() => [])]);
  loading.catch(() => undefined);
  const catalog = await fetchCatalog().catch(() => []);
  try {
    await fetchCatalog();
    if (/^#\/sandbox\b/.test(location.hash))
      history.replaceState(null, "", location.hash.replace("sandbox", SANDBOX));
    const [, place = "", view = ""] = /^#\/([^?]*)\??(.*)/.exec(location.hash) ?? [];
    if (Front.has(place)) {
      const [course] = await Promise.all([fetchCourse(), loadFrontStyle()]);
      if (turn !== visits) return;
      if (!front) clear(root);
      (front ??= new Front(root, course, store)).show(place, new URLSearchParams(view));
      return;
    }
    if (
      desk?.place() === `#/${place}` &&
      !desk.isOutdated &&
      (view || !place.startsWith("share/"))
    ) {
      desk.show(view);
      return;
    }
    const [opening] = await Promise.all([find(place, store), loading]);
    if (turn !== visits) return;
    clear(root);
    desk = new Desk(root, store, catalog, opening);
    desk.show([view, opening.shared?.view].filter(Boolean).join("&"));
  } catch (error) {
    if (turn !== visits) return;
    clear(root);
    const onward: Link[] = [["#/", "The course"], sandbox(store), ...ownWork(store)];
    root.append(splash(error, catalog.length > 0 ? onward : []));
  }
}

function clear(root: HTMLElement): void {
  // The editor hands over its last keystrokes as it loses the focus.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  desk?.close();
  front?.close();
  [desk, front] = [undefined, undefined];
  scrollTo(0, 0);
  root.replaceChildren();
}

function takeDrops(): void {
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (hasFiles(event)) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    // The items can be read only during the event.
    const items = [...(event.dataTransfer?.items ?? [])];
    const dropped = items.flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? []);
    const target = desk;
    target
      ?.tools()
      .then((tools) => tools.takeDrop(dropped))
      .catch((error: unknown) => {
        if (target === desk) target.scope.remark(messageOf(error));
      });
  });
}

const root = document.getElementById("fabricscope");
if (root) {
  addEventListener("hashchange", () => void visit(root));
  addEventListener("keydown", (event) => (desk?.scope ?? front)?.key(event));
  for (const type of ["storage", "pageshow"])
    addEventListener(type, () => (desk ?? front)?.refresh());
  addEventListener("beforeunload", (event) => {
    if (store.hasUnsaved) event.preventDefault();
  });
  addEventListener("error", ({ error }) => {
    if (!(error instanceof WebAssembly.RuntimeError)) return;
    toast(
      "The page has hit a fault of its own. Saved work is safe.",
      location.reload.bind(location),
    );
  });
  takeDrops();
  await visit(root);
  keepOffline();
}
