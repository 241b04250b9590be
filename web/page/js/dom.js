/** Elements and controls. Text is only ever added as text. */

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * An element with these attributes.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Record<string, string | number | boolean>} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return fill(element, ...children);
}

/**
 * Replaces the children. If the focus was on one with a `data-key`, it goes to its successor.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const key =
    element.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  element.replaceChildren(
    ...children.filter((child) => typeof child === "string" || child instanceof Node),
  );
  const successor = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (successor instanceof HTMLElement) successor.focus();
  return element;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Shows why something failed, unless it was only called off. @param {unknown} error */
export function report(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  byId("problem").textContent = capital(error instanceof Error ? error.message : String(error));
}

/** Runs `work`, and reports its failure. @param {() => unknown} work */
export const attempt = (work) => new Promise((resolve) => resolve(work())).catch(report);

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * @param {Child} label
 * @param {() => unknown} action
 * @param {Record<string, string | number | boolean>} [attributes]
 */
export function button(label, action, attributes = {}) {
  const element = h("button", { type: "button", ...attributes }, label);
  element.onclick = () => attempt(action);
  return element;
}

/**
 * A labelled menu of values and their names.
 * @param {string} label
 * @param {[string | number, string][]} options
 * @param {string | number} value
 * @param {(value: string) => unknown} action
 */
export function menu(label, options, value, action) {
  const choices = options.map(([own, name]) => h("option", { value: own }, name));
  const select = h("select", { "data-key": label }, ...choices);
  select.value = String(value);
  select.onchange = () => attempt(() => action(select.value));
  return h("label", {}, label, select);
}

/**
 * @param {string} label
 * @param {boolean} isOn
 * @param {(isOn: boolean) => unknown} action
 */
export function checkbox(label, isOn, action) {
  const input = h("input", { type: "checkbox" });
  input.checked = isOn;
  input.onchange = () => attempt(() => action(input.checked));
  return h("label", { class: "check" }, input, label);
}

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
export const card = (title, ...children) =>
  h("div", { class: "card" }, h("h2", {}, title), ...children);

/** Opens a dialog, in place of any other. @type {(title: string, ...children: Child[]) => HTMLDialogElement} */
export function dialog(title, ...children) {
  document.querySelector("dialog")?.remove();
  const close = h("button", {}, "Close");
  const form = h("form", { method: "dialog" }, h("h2", {}, title), ...children, close);
  const element = document.body.appendChild(h("dialog", { "aria-label": title }, form));
  element.onclose = () => element.remove();
  element.showModal();
  return element;
}

/** Waits, unless `signal` ends the wait. @type {(time: number, signal: AbortSignal) => Promise<void>} */
export const pause = (time, signal) =>
  new Promise((resolve) => setTimeout(resolve, time)).then(() => signal.throwIfAborted());
