// The service worker. It keeps files of one build of the site, and never parts of two.

declare const self: ServiceWorkerGlobalScope;
/** The build supplies these. Each file comes with its hash, as `integrity` spells it. */
declare const BUILD: string;
declare const FILES: Record<string, string>;

// One origin may hold several sites.
const family = `fabricscope ${self.registration.scope} `;
const cacheName = family + BUILD;

/** These are fetched only when they are used, and kept from then on. */
const isOptional = (path: string) =>
  /^lessons\/|tensix|python/.test(path) && !path.startsWith("manual/");

/** Hosts add their own lines to HTML. For the rest, a half-published site fails this check. */
const checked = (path: string) =>
  new Request(path, { cache: "no-cache", integrity: path.endsWith(".html") ? "" : FILES[path] });

/** What an older build had kept stays available. */
async function install(): Promise<void> {
  const wanted: Request[] = [];
  for (const path of Object.keys(FILES)) {
    if (!isOptional(path) || (await caches.match(path, { ignoreVary: true })))
      wanted.push(checked(path));
  }
  await (await caches.open(cacheName)).addAll(wanted);
}

async function fetchAndKeep(path: string): Promise<Response> {
  const response = await fetch(checked(path));
  // Without room to keep it, it still serves now.
  await (await caches.open(cacheName)).put(path, response.clone()).catch(() => undefined);
  return response;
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
  if (kept) return kept.redirected ? new Response(kept.body, kept) : kept;
  const path = url.slice(self.registration.scope.length);
  return path in FILES && isOptional(path) ? fetchAndKeep(path) : fetch(request);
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
