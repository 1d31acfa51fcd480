import { spawn, spawnSync, type SpawnSyncReturns } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";

import { expect } from "@playwright/test";

export const CHECKOUT = resolve(import.meta.dirname, "../..");

/** A user's project, outside the checkout. */
export class Folder {
  readonly path = mkdtempSync(join(tmpdir(), "fabricscope user "));
  readonly #stops: (() => void)[] = [];

  install(npmPackage: string): void {
    this.write({ "package.json": `{ "private": true, "type": "module" }` });
    this.run(`npm install --no-audit --no-fund "${npmPackage}"`);
  }

  write(files: Record<string, string | Uint8Array>): void {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(this.path, name)), { recursive: true });
      writeFileSync(join(this.path, name), content);
    }
  }

  read(name: string): string {
    return readFileSync(join(this.path, name), "utf8");
  }

  attempt(script: string, input = ""): SpawnSyncReturns<string> {
    const options = { cwd: this.path, input, encoding: "utf8", maxBuffer: Infinity } as const;
    return spawnSync("sh", ["-ec", script], options);
  }

  /** Gives what the script prints. It must succeed. */
  run(script: string, input = ""): string {
    const { status, stdout, stderr } = this.attempt(script, input);
    expect(status, status === 0 ? script : `${script}\n${stdout}${stderr}`).toBe(0);
    return stdout;
  }

  /** Starts the installed package's server, and gives its address. */
  async serve(): Promise<string> {
    // Its own process group, since npx does not pass a signal on.
    const server = spawn("npx", ["--no", "--", "fabricscope-web", "--port=0"], {
      cwd: this.path,
      stdio: ["ignore", "pipe", "inherit"],
      detached: true,
    });
    this.#stops.push(() => server.pid && server.exitCode === null && process.kill(-server.pid));
    const [line] = (await once(createInterface(server.stdout), "line")) as [string];
    return line.replace("Serving ", "");
  }

  remove(): void {
    for (const stop of this.#stops) stop();
    rmSync(this.path, { recursive: true });
  }
}
