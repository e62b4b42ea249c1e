// The page's phrases, which the host serves from resources/translations, and the choice of language.

import { keep, recallText } from "./keep.js";

/** @type {Record<string, string>} */
export const LANGUAGES = { zh_TW: "繁體中文", zh_CN: "简体中文", en: "English" };
const CHINESE = /[\u3400-\u9fff]/;

export let language = "en";
/** @type {Record<string, string>} */
let phrases = {};
/** The phrases of each language that has been fetched. @type {Map<string, Record<string, string>>} */
const fetched = new Map();

/** The one chosen on this phone, else the first of the browser's that the game speaks. */
export function preferredLanguage() {
  const chosen = recallText("language");
  if (Object.keys(LANGUAGES).includes(chosen)) return chosen;
  for (const tag of navigator.languages) {
    const [spoken, ...rest] = tag.toLowerCase().split("-");
    if (spoken === "en") break;
    if (spoken === "zh" || spoken === "yue") {
      const traditional = spoken === "yue" || rest.some((part) => ["hant", "tw", "hk", "mo"].includes(part));
      return traditional && !rest.includes("hans") ? "zh_TW" : "zh_CN";
    }
  }
  return "en";
}

/** Rejects if the host is needed and cannot be reached. @param {string} wanted */
async function phrasesOf(wanted) {
  const found = fetched.get(wanted) ?? (await (await fetch(`words/${wanted}.json`)).json());
  fetched.set(wanted, found);
  return found;
}

/** Fetches the languages that the page lacks, so that it can change to them with no connection. */
export function fetchEveryLanguage() {
  // One that fails is asked for again the next time.
  Promise.allSettled(Object.keys(LANGUAGES).map(phrasesOf));
}

/** Picks the page's language from what the host sent in all of them. @template T @param {Record<string, T>} text */
export const inLanguage = (text) => text[language] ?? text.en;

/** Rejects if the host is needed and cannot be reached. @param {string} wanted */
export async function loadLanguage(wanted) {
  phrases = await phrasesOf(wanted);
  language = wanted;
  document.documentElement.lang = wanted.replace("_", "-");
  document.title = tr("app.title");
}

/** @param {string} wanted */
export async function chooseLanguage(wanted) {
  await loadLanguage(wanted);
  keep("language", wanted);
}

/** At a heading's size the name's own dot is as large as a character. */
export const gameTitle = () => tr("app.title").replace("●", "・");

/** @param {string} key */
export const knows = (key) => key in phrases;

/** The keys of a group's phrases. @param {string} group */
export const keysOf = (group) =>
  Object.keys(phrases).flatMap((key) => (key.startsWith(`${group}.`) ? [key.slice(group.length + 1)] : []));

/**
 * Where `n` is 1, a phrase `key_one` is used if the language has one.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function tr(key, values = {}) {
  const phrase = (values.n === 1 && phrases[`${key}_one`]) || phrases[key];
  if (phrase === undefined) {
    console.error(`No phrase for ${key}`);
    return key;
  }
  return phrase.replace(/( ?)\{(\w+)\}( ?)/g, (whole, before, name, after, at) => {
    if (!(name in values)) console.error(`No value for ${name} in ${key}`);
    const value = String(values[name]);
    // Chinese sets a Latin name off with spaces, and a Chinese one with none.
    const closesBefore = CHINESE.test(phrase.charAt(at - 1)) && CHINESE.test(value.charAt(0));
    const closesAfter = CHINESE.test(phrase.charAt(at + whole.length)) && CHINESE.test(value.slice(-1));
    return (closesBefore ? "" : before) + value + (closesAfter ? "" : after);
  });
}
