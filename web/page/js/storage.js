/** What the browser keeps between visits. */

/** It is part of each key, so that a later form can be told from this one. */
const VERSION = 1;

/**
 * An object whose fields are read from the storage and written to it, so that tabs do not undo each other's changes.
 * @template {object} T
 * @param {string} name
 * @param {T} defaults
 * @param {"localStorage" | "sessionStorage"} [place] The second is the tab's own.
 * @returns {T}
 */
export function kept(name, defaults, place = "localStorage") {
  const key = `quatre ${VERSION} ${name}`;
  // A browser may refuse storage, and the page then only forgets when it is closed.
  let unsaved = {};
  const read = () => {
    try {
      return { ...defaults, ...JSON.parse(window[place].getItem(key) ?? "{}"), ...unsaved };
    } catch {
      return { ...defaults, ...unsaved };
    }
  };
  return new Proxy(defaults, {
    get: (_, field) => read()[field],
    set(_, field, value) {
      unsaved = { ...read(), [field]: value };
      try {
        window[place].setItem(key, JSON.stringify(unsaved));
        unsaved = {};
      } catch {
        // It stays in memory.
      }
      return true;
    },
  });
}
