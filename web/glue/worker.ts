// Runs the engine in slices, and lets requests in between them.

import init, { Endpoint } from "#wasm/engine";

const endpoint = init({ module_or_path: new URL("engine.wasm", import.meta.url) }).then(
  () => new Endpoint(),
);

// A message to oneself yields to other messages as a timer would, without a timer's 4 ms.
const turns = new MessageChannel();
let turnIsDue = false;

/** Acts on the engine, and keeps it working while it has work. */
function withEngine(act: (engine: Endpoint) => void): void {
  endpoint
    .then((engine) => {
      act(engine);
      if (engine.busy() && !turnIsDue) {
        turnIsDue = true;
        turns.port2.postMessage(null);
      }
    })
    // A rejection would never reach the page, which must hear of a crash.
    .catch(reportError);
}

onmessage = ({ data }: MessageEvent<Uint8Array>) => {
  withEngine((engine) => {
    engine.receive(data);
  });
};

turns.port1.onmessage = () => {
  withEngine((engine) => {
    turnIsDue = false;
    const reply = engine.step();
    if (reply) postMessage(reply, { transfer: [reply.buffer] });
  });
};
