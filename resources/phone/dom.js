// Builds elements, and brings the page into step with them. Text only ever becomes text nodes.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: Event) => unknown)>} Attributes */

const HANDLERS = /** @type {const} */ (["onclick", "oninput", "onsubmit"]);

/**
 * @param {string} kind a tag and its classes, such as "p.note"
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function el(kind, attributes = {}, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") Object.assign(element, { [name]: value });
    else if (name === "class") classes.push(...(value ? String(value).split(" ") : []));
    else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else if (value !== null && value !== undefined) setAttribute(element, name, String(value));
  }
  if (classes.length) element.className = classes.join(" ");
  element.append(...children.flat().filter((child) => child !== false && child !== null && child !== undefined));
  return element;
}

/** The names whose value holds. @param {Record<string, unknown>} names */
export const classes = (names) =>
  Object.keys(names)
    .filter((name) => names[name])
    .join(" ");

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} selector @param {ParentNode} [within] */
export const all = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/**
 * Changes only what differs, so that a message from the host takes neither the focus nor the button under a thumb.
 * @param {HTMLElement} parent
 * @param {Node[]} wanted
 */
export function fill(parent, wanted) {
  wanted.forEach((node, place) => {
    const present = [...parent.childNodes].slice(place);
    const kept = present.find((candidate) => identity(candidate) === identity(node));
    if (!kept) parent.insertBefore(node, present[0] ?? null);
    else {
      // Moving an element would take its focus, so those before it go instead.
      for (const skipped of present.slice(0, present.indexOf(kept))) skipped.remove();
      update(kept, node);
    }
  });
  for (const extra of [...parent.childNodes].slice(wanted.length)) extra.remove();
}

/** @param {Node} node */
function identity(node) {
  return node instanceof HTMLElement ? `${node.tagName} ${node.dataset.key ?? node.classList[0]}` : "text";
}

/** @param {Node} old @param {Node} fresh */
function update(old, fresh) {
  if (!(old instanceof HTMLElement && fresh instanceof HTMLElement)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) setAttribute(old, name, value);
  for (const name of HANDLERS) Object.assign(old, { [name]: fresh[name] });
  fill(old, [...fresh.childNodes]);
}

/** @param {HTMLElement} element @param {string} name @param {string} value */
function setAttribute(element, name, value) {
  // The page's policy forbids a style attribute, but not this.
  if (name === "style") element.style.cssText = value;
  else element.setAttribute(name, value);
}
