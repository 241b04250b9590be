/** Makes the page work offline, and keeps it up to date. */

import { button, byId } from "./dom.js";
import { t } from "./words.js";

const offline = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);

/** A new version has taken over. A visitor who has begun something chooses when to go to it. */
function renew() {
  if (!navigator.userActivation?.hasBeenActive) return location.reload();
  byId("problem").before(button(t("Load the new version"), () => location.reload()));
}

/** Starts the service worker, and waits until it serves the page. That may never be. */
export const install = () =>
  new Promise((resolve) => {
    if (!offline) return;
    if (offline.controller) {
      offline.addEventListener("controllerchange", renew);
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
  byId("notice").textContent = t("Ready for use offline.");
}
