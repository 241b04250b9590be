/** Elements and controls. Text is only ever added as text. */

import { capital, t } from "./words.js";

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
  element.append(...children.filter(isChild));
  return element;
}

/** @type {(child: Child) => child is Node | string} */
const isChild = (child) => child instanceof Node || (typeof child === "string" && child !== "");

/**
 * Replaces the children. The focus goes to the successor with the same `data-key`, or else to `element`.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement;
  element.replaceChildren(...children.filter(isChild));
  if (!focused || focused === document.activeElement) return element;
  const key = CSS.escape(focused.getAttribute("data-key") ?? "");
  const successor = element.querySelector(`[data-key="${key}"]`) ?? element;
  if (!(successor instanceof HTMLElement)) return element;
  if (successor.isSameNode(element)) successor.tabIndex = -1;
  successor.focus({ preventScroll: true });
  return element;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {unknown} error */
export const causeOf = (error) => capital(error instanceof Error ? error.message : String(error));

/** Shows why something failed, unless it was only called off. @type {(error: unknown, retry?: () => unknown) => void} */
export function report(error, retry) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  for (const element of document.querySelectorAll("[data-waiting]")) say(element, "");
  const again = retry && button(t("Try again"), () => (fill(byId("problem")), attempt(retry)));
  fill(byId("problem"), h("p", {}, causeOf(error)), again);
  reveal(byId("problem"));
}

/** Runs `work`. If it fails, says why, and offers to run it again. @type {(work: () => unknown) => Promise<unknown>} */
export const attempt = (work) =>
  new Promise((resolve) => resolve(work())).catch((error) => report(error, work));

/** Sets a text. One that `isWaiting` for the engine is taken away by a failure. @type {(element: Element, text: string, isWaiting?: boolean) => void} */
export function say(element, text, isWaiting = false) {
  element.textContent = text;
  element.toggleAttribute("data-waiting", isWaiting);
}

/** A paragraph whose changes are read out. */
export const live = (style = "") => h("p", { class: style, "aria-live": "polite" });

/** @type {(...children: Child[]) => HTMLElement} */
export const row = (...children) => h("div", { class: "row even" }, ...children);

/**
 * @param {Child} label
 * @param {() => unknown} action
 * @param {Record<string, string | number | boolean>} [attributes]
 */
export function button(label, action, attributes = {}) {
  const key = attributes["aria-label"] ?? (typeof label === "string" ? label : "");
  const element = h("button", { type: "button", "data-key": key, ...attributes }, label);
  element.onclick = () => element.ariaDisabled === "true" || attempt(action);
  return element;
}

/** Turns a button on or off. Unlike a disabled one, it keeps the focus. @type {(element: HTMLElement, isOn: unknown) => HTMLElement} */
export const enable = (element, isOn) => Object.assign(element, { ariaDisabled: String(!isOn) });

/** Scrolls no further than it takes to see `element`. @param {Element} element */
export const reveal = (element) => element.scrollIntoView({ block: "nearest" });

/** A box of a steady height for text that changes, so that nothing under it moves. @type {(label: string, style: string, ...children: Child[]) => HTMLElement} */
export const box = (label, style, ...children) =>
  h("div", { class: `box ${style}`, tabindex: 0, role: "group", "aria-label": label }, ...children);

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
  const input = h("input", { type: "checkbox", "data-key": label });
  input.checked = isOn;
  input.onchange = () => attempt(() => action(input.checked));
  return h("label", { class: "check" }, input, label);
}

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
export const card = (title, ...children) =>
  h("div", { class: "card" }, title && h("h2", {}, title), ...children);

/** Opens a dialog, in place of any other. @type {(title: string, ...children: Child[]) => HTMLDialogElement} */
export function dialog(title, ...children) {
  document.querySelector("dialog")?.remove();
  const close = h("button", {}, t("Close"));
  const form = h("form", { method: "dialog" }, h("h2", {}, title), ...children, close);
  const element = document.body.appendChild(h("dialog", { "aria-label": title }, form));
  element.onclose = () => element.remove();
  element.showModal();
  return element;
}

/** Waits, unless `signal` ends the wait. @type {(time: number, signal: AbortSignal) => Promise<void>} */
export const pause = (time, signal) =>
  new Promise((resolve) => setTimeout(resolve, time)).then(() => signal.throwIfAborted());
