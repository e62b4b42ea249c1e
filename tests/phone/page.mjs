// As much of a browser as the page's logic needs under `node --test`. Import it before any of the page's modules.

import { loadLanguage } from "../../resources/phone/words.js";

export const storage = new Map();
globalThis.localStorage = {
  getItem: (key) => storage.get(key) ?? null,
  setItem: (key, value) => storage.set(key, value),
  removeItem: (key) => storage.delete(key),
};

const element = () => ({ append() {}, childElementCount: 0 });
globalThis.document = Object.assign(new EventTarget(), {
  hidden: false,
  documentElement: {},
  createElement: element,
  getElementById: element,
});
globalThis.window = new EventTarget();
globalThis.location = { href: "http://table.test/" };

// Each phrase is its own key, followed by any number that it is given.
const phrases = new Proxy(
  {},
  { get: (_, key) => (key === "then" ? undefined : key.replace("no_room", "no_room {n}")) },
);
globalThis.fetch = async () => ({ json: async () => phrases });
await loadLanguage("en");

export const cardsOf = (text) => text.split(" ").filter(Boolean);
export const rowsOf = (text) => text.split("|").map(cardsOf);
