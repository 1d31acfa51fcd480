// The service worker.

import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";

import { expect, HALO, Reader, SLOW, test } from "./fixtures.ts";

const TYPES: Record<string, string | undefined> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

test.use({ serviceWorkers: "allow" });

test(
  "what has been opened works offline, and an update comes whole or not at all",
  SLOW,
  async ({ page }) => {
    const changed = new Map<string, string>();
    const lessons = new Set<string>();
    let isDown = false;
    const server = createServer(({ url = "", socket }, response) => {
      if (isDown) return void socket.destroy();
      if (/lessons\/|tensix|python/.test(url) && !url.startsWith("/manual/")) lessons.add(url);
      response.setHeader("Content-Type", TYPES[extname(url)] ?? "text/plain");
      readFile(`dist${url}`).then(
        (file) => response.end(changed.get(url) ?? file),
        () => response.writeHead(404).end(),
      );
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    const reader = new Reader(
      page,
      `http://127.0.0.1:${String((server.address() as AddressInfo).port)}/`,
    );
    await reader.open();
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await page.waitForFunction(
      async (path) => Boolean(await caches.match(path)),
      `lessons/${HALO}.bin`,
    );
    expect([...lessons]).toEqual([`/lessons/${HALO}.bin`]);
    expect(await page.evaluate(async () => (await caches.match("manual/tensix.html"))?.ok)).toBe(
      true,
    );

    isDown = true;
    await page.reload();
    await expect(reader.banner).toContainText("finishes");
    await page.goto(`${reader.site}#/lesson/vector-step`);
    await expect(page.getByRole("alert")).toContainText("could not be fetched");

    isDown = false;
    await page.goto(`${reader.site}#/`);
    await reader.button("Keep lessons offline").click();
    await expect(page.getByText("Every lesson now works offline")).toBeVisible();
    isDown = true;
    await page.goto(`${reader.site}#/lesson/both-movers`);
    await expect(reader.banner).toContainText("finishes");
    await page.goto(`${reader.site}#/lesson/vector-step`);
    await reader.newProject("Two PEs");
    await reader.write("take.w", "xp param N; sp socket rx; sp got[n=N]; main {}");
    await expect(reader.banner).toContainText("A check fails");

    // The next build differs in its styles. At first, only its service worker has been published.
    const hash = (text: string) => createHash("sha256").update(text).digest("base64");
    const styles = await readFile("dist/page.css", "utf8");
    const newer = `${styles}body{--build:2}`;
    const worker = await readFile("dist/offline.js", "utf8");
    changed.set(
      "/offline.js",
      worker.replace(hash(styles), hash(newer)).replace(/\+"sha256-/, "$&2"),
    );
    isDown = false;
    const state = await page.evaluate(async () => {
      const { installing } = await (
        await navigator.serviceWorker.ready
      )
        .update()
        .then(() => navigator.serviceWorker.ready);
      await new Promise((resolve) => installing?.addEventListener("statechange", resolve));
      return installing?.state;
    });
    expect(state).toBe("redundant");

    changed.set("/page.css", newer);
    await page.reload();
    await expect(page.getByRole("alert")).toContainText("A new version");
    await expect(page.locator("body")).toHaveCSS("--build", "");
    await reader.button("Reload").click();
    await expect(page.locator("body")).toHaveCSS("--build", "2");
    await expect(reader.banner).toContainText("A check fails");
    expect(await page.evaluate(() => caches.keys())).toHaveLength(1);
    isDown = true;
    await page.goto(`${reader.site}#/lesson/wave`);
    await expect(reader.banner).toContainText("finishes");
    server.closeAllConnections();
    server.close();
  },
);
