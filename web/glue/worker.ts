// Runs the engine in slices, and lets requests in between them.

import init, { Endpoint, fetchStudies, type Studies } from "#wasm/worker";

const endpoint = init({ module_or_path: new URL("worker.wasm", import.meta.url) }).then(
  () => new Endpoint(),
);

// A message to oneself yields to other messages as a timer would, without a timer's 4 ms.
const turns = new MessageChannel();
let turnIsDue = false;
let hasAskedForStudies = false;

/** Acts on the engine, and keeps it working while it has work. */
function withEngine(act: (engine: Endpoint) => void): void {
  endpoint
    .then((engine) => {
      act(engine);
      if (engine.lacksStudies() && !hasAskedForStudies) {
        hasAskedForStudies = true;
        fetchStudies().then(equip, reportError);
      }
      if (engine.busy() && !turnIsDue) {
        turnIsDue = true;
        turns.port2.postMessage(null);
      }
    })
    // A rejection would never reach the page, which must hear of a crash.
    .catch(reportError);
}

function equip(studies: Studies): void {
  withEngine((engine) => {
    engine.equip(studies);
  });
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
