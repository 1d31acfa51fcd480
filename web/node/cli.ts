#!/usr/bin/env node

import { text } from "node:stream/consumers";
import { parseArgs } from "node:util";

import { messageOf } from "../glue/site.ts";
import { copySite } from "./copy.ts";
import { version } from "./installed.ts";
import { preprocess } from "./mdbook/book.ts";
import { serve } from "./serve.ts";

const USAGE = `Usage:
  fabricscope-web [serve] [--port N]   Serve the site to this machine (8080; 0 takes any free port)
  fabricscope-web copy FOLDER          Copy the site into a folder
  fabricscope-web mdbook               Act as an mdBook preprocessor
  fabricscope-web --help | --version`;

class UsageError extends Error {}

function readArguments() {
  try {
    return parseArgs({
      allowPositionals: true,
      options: {
        port: { type: "string", short: "p" },
        help: { type: "boolean", short: "h" },
        version: { type: "boolean" },
      },
    });
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
}

function portIn(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new UsageError(`a port is a number from 0 to 65535, unlike \`${text}\``);
}

async function main(): Promise<void> {
  const { values, positionals } = readArguments();
  const [command = "serve", ...operands] = positionals;
  const [first, second] = operands;
  if (values.help || values.version) {
    console.log(values.help ? USAGE : version());
  } else if (command === "serve" && operands.length === 0) {
    console.log(`Serving ${await serve(portIn(values.port ?? "8080"))}`);
  } else if (values.port !== undefined) {
    throw new UsageError("`--port` is only for serving");
  } else if (command === "copy") {
    if (!first || operands.length > 1) throw new UsageError("`copy` takes one folder");
    copySite(first);
  } else if (command === "mdbook" && first === "supports") {
    process.exitCode = second === "html" ? 0 : 1;
  } else if (command === "mdbook" && operands.length === 0) {
    if (process.stdin.isTTY) throw new UsageError("`mdbook` is for mdBook to run, from book.toml");
    process.stdout.write(await preprocess(await text(process.stdin)));
  } else {
    throw new UsageError(`there is no command \`${positionals.join(" ")}\``);
  }
}

await main().catch((error: unknown) => {
  console.error(`fabricscope-web: ${messageOf(error)}`);
  if (error instanceof UsageError) console.error(`\n${USAGE}`);
  process.exitCode = error instanceof UsageError ? 2 : 1;
});
