// The wafer's worker.

import { Endpoint, fetchStudies, initSync, type Studies } from "#wasm/worker";

import { serve } from "./turns.ts";

let studies: Studies | "asked" | undefined;

const withEvery = serve(initSync, Endpoint, (engine) => {
  if (engine.lacksStudies()) equip(engine);
});

function equip(engine: Endpoint): void {
  if (typeof studies === "object") engine.equip(studies);
  if (studies) return;
  studies = "asked";
  fetchStudies().then((fetched) => {
    studies = fetched;
    withEvery(equip);
  }, reportError);
}
