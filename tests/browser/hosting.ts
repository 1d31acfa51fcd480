// Someone else's site, on another origin than Fabricscope's.

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

import type { Locator, Page } from "@playwright/test";

import type { FabricScope } from "../../web/glue/embed/embed.ts";
import { test as base } from "./fixtures.ts";

export interface Hosting {
  /** Opens a page with the script and this body. `files` are served beside it. */
  open(body: string, more?: { files?: Record<string, string>; policy?: string }): Promise<void>;
  /** The paths that it was asked for. */
  asked: string[];
}

export const test = base.extend<{ hosting: Hosting }>({
  hosting: async ({ page, site }, use) => {
    let [files, headers]: Record<string, string>[] = [{}, {}];
    const asked: string[] = [];
    const server = createServer(({ url = "" }, response) => {
      const body = files?.[url.slice(1)];
      const type = url.endsWith(".html") ? "text/html; charset=utf-8" : "text/plain";
      asked.push(url);
      response.writeHead(body === undefined ? 404 : 200, {
        "Content-Type": type,
        "Access-Control-Allow-Origin": "*",
        ...headers,
      });
      response.end(body);
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    const { port } = server.address() as AddressInfo;
    await use({
      asked,
      async open(body, { policy, ...more } = {}) {
        const head = `<meta name="viewport" content="width=device-width">
          <script type="module" src="${site}embed.js"></script>`;
        files = {
          ...more.files,
          "index.html": `<!doctype html>${head}<body>${body}`,
          "favicon.ico": "",
        };
        headers = policy ? { "Content-Security-Policy": policy } : {};
        await page.goto(`http://127.0.0.1:${String(port)}/index.html`);
      },
    });
    server.closeAllConnections();
    server.close();
  },
});

export const demos = (page: Page): Locator => page.locator("fabric-scope");
export const ready = (demo: Locator) => demo.evaluate((it: FabricScope) => it.ready);
export const cycleOf = (demo: Locator) => demo.evaluate((it: FabricScope) => it.cycle);
export const reportOf = (demo: Locator) => demo.evaluate((it: FabricScope) => it.report());
