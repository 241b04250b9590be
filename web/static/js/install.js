/** Makes the page work offline, and keeps it up to date. */

import { t } from "./words.js";

const offline = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);

/** Starts the service worker, and waits until it serves the page. That may never be. */
export const install = () =>
  new Promise((resolve) => {
    if (!offline) return;
    if (offline.controller) {
      // A new version has taken over. The address and the storage hold all that the page shows.
      offline.addEventListener("controllerchange", () => location.reload());
      resolve(undefined);
    }
    offline.addEventListener("controllerchange", resolve);
    offline
      .register("offline.js")
      .then((registration) => registration.update())
      .catch(() => {});
  });

/** Says that the page is ready, once these files are kept too. @param {URL[]} files */
export async function announce(files) {
  for (const file of files) {
    if (!(await caches.match(file))) await fetch(file);
    if (!(await caches.match(file))) return;
  }
  const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));
  notice.textContent = t("Ready for use offline.");
}
