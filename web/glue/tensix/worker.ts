// The Tensix chip's worker.

import { Endpoint, initSync } from "#wasm/tensix";

import { serve } from "../turns.ts";

serve(initSync, Endpoint);
