// Runs a worker's engines in slices, and lets requests in between them.

import type { Letter } from "./workers.ts";

export interface Engine {
  receive(request: Uint8Array): void;
  busy(): boolean;
  step(): Uint8Array | undefined;
  free(): void;
}

/**
 * The first message is the engines' module. `tend` follows all that an engine does. Gives a way to
 * act on every engine.
 */
export function serve<E extends Engine>(
  init: (options: { module: WebAssembly.Module }) => unknown,
  Endpoint: new () => E,
  tend?: (engine: E) => void,
): (act: (engine: E) => void) => void {
  const engines = new Map<number, E>();
  // A message to oneself yields to other messages as a timer would, without a timer's 4 ms.
  const turns = new MessageChannel();
  let turnIsDue = false;

  function withEngine(number: number, act: (engine: E) => void): void {
    try {
      const engine = engines.get(number) ?? new Endpoint();
      engines.set(number, engine);
      act(engine);
      tend?.(engine);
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
    init({ module });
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

  return (act) => {
    for (const number of engines.keys()) withEngine(number, act);
  };
}
