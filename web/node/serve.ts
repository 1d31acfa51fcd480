import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";

import compression from "compression";
import sirv from "sirv";

import { SITE_FOLDER } from "./installed.ts";

const LOOPBACK = "127.0.0.1";

type Middleware = (request: IncomingMessage, response: ServerResponse, next: () => void) => void;

/** Serves the site to this machine, and gives its address. */
export async function serve(port: number): Promise<string> {
  // It lists the folder now, and answers for nothing else.
  const send = sirv(SITE_FOLDER, { etag: true, extensions: ["html"] });
  // Its types ask for Express, which it does not need.
  const compress = compression() as Middleware;
  const server = createServer((request, response) => {
    response.setHeader("Access-Control-Allow-Origin", "*");
    response.setHeader("Cache-Control", "no-cache");
    if (request.method !== "GET" && request.method !== "HEAD") {
      response.writeHead(405, { Allow: "GET, HEAD" }).end();
      return;
    }
    // A range cannot be compressed, and nothing in the site needs one.
    delete request.headers.range;
    compress(request, response, () => {
      send(request, response, () => {
        response
          .writeHead(404, { "Content-Type": "text/plain" })
          .end("The site has no such file.\n");
      });
    });
  });
  await once(server.listen(port, LOOPBACK), "listening").catch((error: unknown) => {
    const { code, message } = error as NodeJS.ErrnoException;
    const why = code === "EADDRINUSE" ? "is in use" : `cannot be used (${message})`;
    throw new Error(
      `port ${String(port)} ${why}; choose another with --port, or any with --port 0`,
    );
  });
  return `http://${LOOPBACK}:${String((server.address() as AddressInfo).port)}/`;
}
