/** The static page's service worker. The build puts `SITE` in front: its files, and their hash. */

/* global SITE */
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Other sites may share the origin, and so the caches.
const PREFIX = `quatre ${worker.registration.scope} `;
const cache = () => caches.open(PREFIX + SITE.version);

/** Fetches a file, and keeps it. A host may redirect, and a page cannot be served from a response that shows that. @param {string} file */
async function fetched(file) {
  const response = await fetch(file === "index.html" ? "./" : file, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${file}: ${response.status}`);
  const plain = new Response(await response.blob(), {
    headers: { "content-type": response.headers.get("content-type") ?? "" },
  });
  await (await cache()).put(file, plain.clone()).catch(() => {});
  return plain;
}

worker.addEventListener("install", (event) => {
  // The large files are kept when the page fetches them, so that nobody waits for them.
  const files = SITE.files.filter((file) => !/^engine\/(full\.|proofs\/)/.test(file));
  event.waitUntil(Promise.all(files.map(fetched)).then(() => worker.skipWaiting()));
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
  const respond = async () => (await (await cache()).match(file)) ?? fetched(file);
  if (SITE.files.includes(file)) event.respondWith(respond());
});
