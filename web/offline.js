/** The static page's service worker. The build puts `SITE` in front: its files, and their hash. */

/* global SITE */
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Other sites may share the origin, and so the caches.
const PREFIX = `quatre ${worker.registration.scope} `;
const cache = () => caches.open(PREFIX + SITE.version);

worker.addEventListener("install", (event) => {
  // The full book and engine are kept when the page fetches them, so that nobody waits for them.
  const files = SITE.files.filter((file) => !file.startsWith("engine/full."));
  const requests = files.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(cache().then((kept) => kept.addAll(requests)));
});

worker.addEventListener("activate", (event) => {
  const isOld = (/** @type {string} */ name) =>
    name.startsWith(PREFIX) && name !== PREFIX + SITE.version;
  const drop = async () =>
    Promise.all((await caches.keys()).filter(isOld).map((name) => caches.delete(name)));
  event.waitUntil(drop().then(() => worker.clients.claim()));
});

worker.addEventListener("fetch", (event) => {
  const file =
    event.request.url.split(/[?#]/)[0].replace(worker.registration.scope, "") || "index.html";
  if (SITE.files.includes(file)) event.respondWith(respond(file, event));
});

/** @type {(file: string, event: FetchEvent) => Promise<Response>} */
async function respond(file, event) {
  const kept = await cache();
  const found = await kept.match(file);
  if (found) return found;
  const response = await fetch(file, { cache: "no-cache" });
  if (response.ok) event.waitUntil(kept.put(file, response.clone()));
  return response;
}
