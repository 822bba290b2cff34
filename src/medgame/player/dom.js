// Elements are built, never parsed, so no story text can become markup.

/** @typedef {Node | string | false | 0 | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: never) => unknown)>} Attributes */

/** @type {(id: string) => unknown} */
export const embeddedJson = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "null");

const STRINGS = /** @type {Record<StringKey, string>} */ (embeddedJson("strings"));
let storyLanguage = "en";

/**
 * The interface's words, from `play/strings.json`.
 * @param {StringKey} key
 * @param {Record<string, string | number>} values
 */
export const t = (key, values = {}) => STRINGS[key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/**
 * @template {Element} E
 * @param {E} element
 * @param {string | Attributes} attributes A string is the class. A function listens for the event of its name.
 * @param {(Child | Child[])[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(
    typeof attributes === "string" ? { class: attributes || null } : attributes,
  )) {
    if (typeof value === "function") element.addEventListener(name, /** @type {EventListener} */ (value));
    else if (value !== false && value !== null && value !== undefined)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export const h = (tag, attributes = "", ...children) =>
  fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} language */
export function setStoryLanguage(language) {
  storyLanguage = language;
}

/**
 * An element that holds the story's own words, in its language and direction.
 * @type {typeof h}
 */
export const story = (tag, attributes, ...children) =>
  fill(h(tag, attributes, ...children), { lang: storyLanguage, dir: "auto" }, []);

/** @type {(label: Child | Child[], click: () => unknown, attributes?: Attributes) => HTMLButtonElement} */
export const button = (label, click, attributes = {}) =>
  h("button", { type: "button", click, ...attributes }, label);

/** @type {(to: Link, kind?: string) => HTMLElement} */
export const link = ({ label, url }, kind) => h("a", { href: url, class: kind }, label);

/** @type {(text: string, kind?: string) => HTMLElement} */
export const tag = (text, kind = "") => h("span", `tag ${kind}`, text);

export const addedTag = () => tag(t("added"), "added");

/** @type {(text: string) => HTMLElement} */
export const spoken = (text) => h("span", "spoken", text);

/** @type {(texts: string[], kind?: "ul" | "ol") => HTMLElement} */
export const list = (texts, kind = "ul") =>
  h(
    kind,
    "",
    texts.map((text) => story("li", "", text)),
  );

/** The element that takes the focus when its screen appears, so that a screen reader starts there. */
export const FOCUS = { tabindex: -1, "data-focus": true };

const ICONS = {
  next: "M5 12h14M13 6l6 6-6 6",
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
  best: "M5 13l4 4L19 7",
  acceptable: "M4 13q4-6 8-1t8-1",
  poor: "M6 6l12 12M18 6L6 18",
  harmful: "M12 5v8M12 18v.5",
  log: "M4 5h16v11H10l-4 4v-4H4zM8 9h8M8 12h5",
  chart: "M8 5H5v16h14V5h-3M8 3h8v4H8zM8 14h2l1-3 2 6 1-3h2",
  sound: "M4 9v6h4l5 4V5L8 9zM17 9q2 3 0 6M19.5 6q4 6 0 12",
  muted: "M4 9v6h4l5 4V5L8 9zM17 9l5 6M22 9l-5 6",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M13 4h4v6h-4zM7 14h4v6H7z",
  detour: "M12 21v-8L5 6M12 13l7-7M5 11V6h5M19 11V6h-5",
  rewind: "M5 10a8 8 0 1 1 0 5M4 4v6h6",
  pulse: "M2 12h5l2-6 5 13 3-7h5",
};

/** @param {keyof typeof ICONS} name */
export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

export const announcer = h("p", { class: "spoken", role: "status" });

/** Tell a screen reader of a change that does not move the focus. @param {string} text */
export function announce(text) {
  announcer.replaceChildren(h("span", "", text));
}
