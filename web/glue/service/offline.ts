// The service worker. It keeps one whole build of the site, and never parts of two.

declare const self: ServiceWorkerGlobalScope;
/** The build supplies these. Each file comes with its hash, as `integrity` spells it. */
declare const BUILD: string;
declare const FILES: Record<string, string>;

// One origin may hold several sites.
const family = `fabricscope ${self.registration.scope} `;
const cacheName = family + BUILD;

async function install(): Promise<void> {
  const requests = Object.entries(FILES).map(
    // Hosts add their own lines to HTML. For the rest, a half-published site fails this check.
    ([path, hash]) =>
      new Request(path, { cache: "no-cache", integrity: path.endsWith(".html") ? "" : hash }),
  );
  await (await caches.open(cacheName)).addAll(requests);
}

async function activate(): Promise<void> {
  const older = (await caches.keys()).filter(
    (name) => name.startsWith(family) && name !== cacheName,
  );
  await Promise.all(older.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const url = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const kept = await caches.match(url, { cacheName, ignoreVary: true });
  // A navigation refuses an answer that was redirected, as `index.html` is by some hosts.
  return kept?.redirected ? new Response(kept.body, kept) : (kept ?? fetch(request));
}

self.oninstall = (event) => {
  event.waitUntil(install());
};
self.onactivate = (event) => {
  event.waitUntil(activate());
};
self.onmessage = () => void self.skipWaiting();
self.onfetch = (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(self.registration.scope))
    event.respondWith(answer(event.request));
};

export {};
