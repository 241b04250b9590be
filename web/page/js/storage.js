/** What the browser keeps between visits. */

/** It is part of each key, so that a later form can be told from this one. */
const VERSION = 1;

/**
 * An object that is stored whenever one of its fields is set.
 * @template {object} T
 * @param {string} name
 * @param {T} defaults
 * @returns {T}
 */
export function kept(name, defaults) {
  const key = `quatre ${VERSION} ${name}`;
  // A browser may refuse storage, and the page then only forgets.
  const quietly = (/** @type {() => unknown} */ work) => {
    try {
      return work();
    } catch {
      return {};
    }
  };
  const stored = quietly(() => JSON.parse(localStorage.getItem(key) ?? "{}"));
  return new Proxy(Object.assign(defaults, stored), {
    set(fields, field, value) {
      Reflect.set(fields, field, value);
      quietly(() => localStorage.setItem(key, JSON.stringify(fields)));
      return true;
    },
  });
}
