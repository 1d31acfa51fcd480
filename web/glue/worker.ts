// Runs engines in slices, and lets requests in between them. The first message is their module.

import { Endpoint, fetchStudies, initSync, type Studies } from "#wasm/worker";

import type { Letter } from "./workers.ts";

const engines = new Map<number, Endpoint>();

// A message to oneself yields to other messages as a timer would, without a timer's 4 ms.
const turns = new MessageChannel();
let turnIsDue = false;
let studies: Studies | "asked" | undefined;

function withEngine(number: number, act: (engine: Endpoint) => void): void {
  try {
    const engine = engines.get(number) ?? new Endpoint();
    engines.set(number, engine);
    act(engine);
    if (engine.lacksStudies()) equip(engine);
    if (engine.busy() && !turnIsDue) {
      turnIsDue = true;
      turns.port2.postMessage(null);
    }
  } catch (error) {
    console.error(error);
    postMessage([number] satisfies Letter);
    // After a trap, nothing in this module's memory can be trusted.
    close();
  }
}

function equip(engine: Endpoint): void {
  if (typeof studies === "object") engine.equip(studies);
  if (studies) return;
  studies = "asked";
  fetchStudies().then((fetched) => {
    studies = fetched;
    for (const number of engines.keys()) withEngine(number, equip);
  }, reportError);
}

function receive({ data: [number, request] }: MessageEvent<Letter>): void {
  if (request) {
    withEngine(number, (engine) => {
      engine.receive(request);
    });
  } else {
    engines.get(number)?.free();
    engines.delete(number);
  }
}

onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>) => {
  initSync({ module });
  onmessage = receive;
};

turns.port1.onmessage = () => {
  turnIsDue = false;
  for (const number of engines.keys()) {
    withEngine(number, (engine) => {
      const reply = engine.step();
      if (reply) postMessage([number, reply] satisfies Letter, { transfer: [reply.buffer] });
    });
  }
};
