/** What the browser keeps between visits. */

/** @typedef {"localStorage" | "sessionStorage"} Place The second is the tab's own. */

// Each key has the version of its form, so that a later form can be told from this one.
/** @type {(name: string, field: string) => string} */
export const keyOf = (name, field) => `quatre 2 ${name} ${field}`;
const SHELF = "quatre 3";

/** What the browser has refused to store. The page then only forgets it when it is closed. */
const unsaved = new Map();

/** @type {(place: Place, key: string) => any} */
export function read(place, key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(window[place][key]);
  } catch {
    return undefined;
  }
}

/** Stores a value, or removes it if it is undefined, and returns whether the browser agreed. @type {(place: Place, key: string, value: unknown) => boolean} */
export function write(place, key, value) {
  try {
    if (value === undefined) window[place].removeItem(key);
    else window[place].setItem(key, JSON.stringify(value));
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, value);
    dispatchEvent(new Event("unsaved"));
    return false;
  }
}

/** @param {Place} place */
function keys(place) {
  try {
    return [...new Set([...Object.keys(window[place]), ...unsaved.keys()])];
  } catch {
    return [...unsaved.keys()];
  }
}

/**
 * Items that each have a key of their own, so that two tabs can add to them at the same moment.
 * @template T
 * @param {string} name
 * @param {Place} [place]
 */
export function shelf(name, place = "localStorage") {
  const prefix = `${SHELF} ${name} `;
  return {
    /** @type {(key: string) => T | undefined} */
    get: (key) => read(place, prefix + key),
    /** @type {(key: string, item: T | undefined) => boolean} */
    put: (key, item) => write(place, prefix + key, item),
    /** @type {() => T[]} */
    all: () => keys(place).flatMap((key) => (key.startsWith(prefix) && read(place, key)) || []),
    /** Calls `listener` with the key of each item that another tab changes. @param {(key: string) => void} listener */
    watch: (listener) =>
      addEventListener(
        "storage",
        ({ key }) => key?.startsWith(prefix) && listener(key.slice(prefix.length)),
      ),
  };
}

/**
 * Splits an object of version 1, which had one key for all its fields, and returns it.
 * @type {(name: string, place: Place) => object}
 */
function migrate(name, place) {
  const key = `quatre 1 ${name}`;
  let fields = {};
  try {
    const storage = window[place];
    fields = JSON.parse(storage[key] ?? "{}");
    const rest = new Map(Object.entries(fields));
    for (const [field, value] of rest) {
      // A field leaves first, since there may be no room for two of it.
      const before = storage[key];
      rest.delete(field);
      storage[key] = JSON.stringify(Object.fromEntries(rest));
      try {
        storage[keyOf(name, field)] ??= JSON.stringify(value);
      } catch {
        storage[key] = before;
        return fields;
      }
    }
    storage.removeItem(key);
  } catch {
    // The browser refuses storage.
  }
  return fields;
}

/**
 * An object whose fields are read from the storage and written to it. Each has a key of its own:
 * a tab learns of another's change a moment late, and must not undo it by setting another field.
 * @template {object} T
 * @param {string} name
 * @param {T} defaults
 * @param {Place} [place]
 * @returns {T}
 */
export function kept(name, defaults, place = "localStorage") {
  const start = { ...defaults, ...migrate(name, place) };
  return new Proxy(start, {
    get: (_, /** @type {string & keyof T} */ field) =>
      read(place, keyOf(name, field)) ?? start[field],
    set: (_, /** @type {string} */ field, value) => (write(place, keyOf(name, field), value), true),
  });
}
