// What the phone remembers. Where the browser refuses storage, it lasts until the page is closed.

/** @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} key @returns {unknown} */
export function recall(key) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(`thirteen:${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** Empty if nothing is kept. @param {string} key */
export function recallText(key) {
  const kept = recall(key);
  return typeof kept === "string" ? kept : "";
}

/** Null forgets it. @param {string} key @param {unknown} value */
export function keep(key, value) {
  try {
    if (value === null) localStorage.removeItem(`thirteen:${key}`);
    else localStorage.setItem(`thirteen:${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, JSON.stringify(value));
  }
}
