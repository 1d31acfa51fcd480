// Workers, and the engines that take turns in each.

import { compile } from "./modules.ts";
import { once, SITE } from "./site.ts";

/** An engine's number and a message. Without one, it is closed or, from the worker, has crashed. */
export type Letter = [engine: number, bytes?: Uint8Array];

/** An engine is lost when another one's crash takes down their worker. */
export type Heard = Uint8Array | "crashed" | "lost";

export interface Connection {
  /** The bytes are wasm's own, and are copied. */
  send(request: Uint8Array): void;
  close(isStuck: boolean): void;
}

/** The name of a machine's script and of its wasm. The first is the wafer's. */
export type Machine = "worker" | "tensix";

export const compileEngine = {
  worker: once(() => compile("worker")),
  tensix: once(() => compile("tensix")),
};

function startWorker(machine: Machine): Worker {
  const url = new URL(`${machine}.js`, SITE);
  if (globalThis.fabricscopeShelf) return globalThis.fabricscopeShelf.startWorker(machine);
  if (url.origin === origin) return new Worker(url, { type: "module" });
  // A worker must have the page's origin, though what it imports need not.
  const stub = new Blob([`import ${JSON.stringify(url)}`], { type: "text/javascript" });
  return new Worker(URL.createObjectURL(stub), { type: "module" });
}

class Station {
  readonly listeners = new Map<number, (message: Heard) => void>();
  isRetired = false;
  readonly #worker: Promise<Worker | undefined>;

  constructor(readonly machine: Machine) {
    this.#worker = this.#start();
  }

  async #start(): Promise<Worker | undefined> {
    try {
      const worker = await Promise.resolve(this.machine).then(startWorker);
      worker.onerror = () => {
        this.#fail();
      };
      worker.onmessage = ({ data: [engine, reply] }: MessageEvent<Letter>) => {
        if (reply) this.listeners.get(engine)?.(reply);
        else this.#fail(engine);
      };
      worker.postMessage(await compileEngine[this.machine]());
      return worker;
    } catch {
      this.#fail();
      return undefined;
    }
  }

  #fail(culprit?: number): void {
    this.isRetired = true;
    for (const [engine, hear] of [...this.listeners]) {
      hear(culprit === undefined || engine === culprit ? "crashed" : "lost");
    }
  }

  post(letter: Letter): void {
    void this.#worker.then((worker) => worker?.postMessage(letter));
  }

  leave(engine: number): void {
    this.listeners.delete(engine);
    this.post([engine]);
    if (this.listeners.size > 0) return;
    this.isRetired = true;
    void this.#worker.then((worker) => worker?.terminate());
  }
}

export class Pool {
  #stations: Station[] = [];
  #engines = 0;

  /** Beyond `size` workers for a machine, engines share them. */
  constructor(private readonly size: number) {}

  connect(machine: Machine, hear: (message: Heard) => void): Connection {
    this.#stations = this.#stations.filter((station) => !station.isRetired);
    const open = () => this.#stations.filter((station) => station.machine === machine);
    if (open().length < this.size) this.#stations.push(new Station(machine));
    const station = open().reduce((a, b) => (b.listeners.size < a.listeners.size ? b : a));
    const engine = this.#engines++;
    station.listeners.set(engine, hear);
    return {
      send(request) {
        station.post([engine, request.slice()]);
      },
      close(isStuck) {
        station.isRetired ||= isStuck;
        station.leave(engine);
      },
    };
  }
}
