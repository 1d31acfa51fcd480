// Registers the service worker, and moves to a new version of the site when the reader agrees.

import { SITE } from "../site.ts";
import { toast } from "./notices.ts";

/** The rest of the page is fetched only once the first lesson has had the network to itself. */
const HEAD_START = 3000;

async function register(workers: ServiceWorkerContainer): Promise<void> {
  // Every tab moves at once, so that none mixes two versions. Work and view survive a reload.
  let isControlled = Boolean(workers.controller);
  workers.oncontrollerchange = () => {
    if (isControlled) location.reload();
    isControlled = true;
    // Asked for again, what has been used so far is kept too.
    for (const { name } of performance.getEntriesByType("resource"))
      if (name.startsWith(SITE.href)) fetch(name).catch(() => undefined);
  };
  if (!isControlled) await new Promise((resolve) => setTimeout(resolve, HEAD_START));
  const registration = await workers.register(new URL("offline.js", SITE));
  const offer = () => {
    if (!registration.waiting || !isControlled) return;
    toast("A new version of Fabricscope is ready.", () => registration.waiting?.postMessage(null));
  };
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.onupdatefound = watch;
  watch();
  offer();
  await registration.update();
}

export function keepOffline(): void {
  // Without HTTPS or storage there are no service workers, and the page works online only.
  (async () => register(navigator.serviceWorker))().catch(() => undefined);
}
