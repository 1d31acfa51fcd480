import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

import { test as base, expect, type Locator } from "@playwright/test";
import sirv from "sirv";

import type { FabricScope } from "../../web/glue/embed/embed.ts";
import type { Report } from "../../web/glue/engine.ts";
import { Folder } from "./folder.ts";

export const HALO = "11-grid-of-blocks";

export function variable(name: "TARBALL" | "FIREFOX"): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set; run \`cargo xtask test --all\``);
  return value;
}

export async function reportOf(demo: Locator): Promise<Report> {
  await demo.scrollIntoViewIfNeeded();
  return demo.evaluate((it: FabricScope) => it.report());
}

export function cycleOf(demo: Locator): Promise<number> {
  return demo.evaluate((it: FabricScope) => it.cycle);
}

interface Fixtures {
  folder: Folder;
  /** The same folder, with the tarball installed. */
  project: Folder;
  /** Where a plain static host serves that folder. */
  host: string;
}

export const test = base.extend<Fixtures>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads fixtures' names from this pattern
  folder: async ({}, use) => {
    const folder = new Folder();
    await use(folder);
    folder.remove();
  },

  project: async ({ folder }, use) => {
    folder.install(variable("TARBALL"));
    await use(folder);
  },

  host: async ({ folder }, use) => {
    const server = createServer(sirv(folder.path, { dev: true }));
    await once(server.listen(0, "127.0.0.1"), "listening");
    await use(`http://127.0.0.1:${String((server.address() as AddressInfo).port)}/`);
    server.close().closeAllConnections();
  },

  // Every test in Chromium also fails on an uncaught error, or a request for another host.
  page: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    await page.route(/^https?:\/\/(?!127\.0\.0\.1:)/, (route) => {
      faults.push(`asked for ${route.request().url()}`);
      return route.abort();
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

export { expect };
