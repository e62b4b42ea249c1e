// The parts that screens share: cards, faces, buttons and figures.

import { el } from "./dom.js";
import { faceOf, isJoker } from "./draft.js";
import { cardsInWords, rankLabel, seatName, signed } from "./phrasing.js";
import { chooseLanguage, knows, LANGUAGES, language, tr } from "./words.js";

/** @import { Attributes, Child } from "./dom.js" */
/** @import { Card, NamedRow, Who } from "./protocol.js" */

/** @type {Record<string, string>} */
const SUIT_SIGNS = { s: "♠", h: "♥", d: "♦", c: "♣" };
export const BUILT_IN = "builtin/";

/** A face, or the back for null. A joker shows the card that it stands for. @param {Card | null} card @param {Card} [standsFor] */
export function cardFace(card, standsFor) {
  if (!card) return el("span.card.back", { style: "background-position: var(--at-back)" });
  const face = { style: `background-position: var(--at-${faceOf(card)})`, "aria-hidden": true };
  if (!isJoker(card)) return el("span.card", { ...face, ...cornerIndex(card) });
  if (standsFor) return el("span.card.joker", face, icon("joker"), el("span.stands-for", cornerIndex(standsFor)));
  return el("span.card.joker", { ...face, "data-index": "\n★" }, icon("joker"));
}

/** U+FE0E keeps a phone from drawing the sign as an emoji. @param {Card} card */
export const suitSign = (card) => `${SUIT_SIGNS[card[1]]}\ufe0e`;

/** @param {Card} card */
const cornerIndex = (card) => ({
  class: `suit-${card[1]}`,
  "data-index": `${rankLabel(card)}\n${suitSign(card)}`,
});

/** Cards that are only looked at. @param {Card[]} cards @param {boolean} [isUp] @param {Card[]} [standFor] */
export function cardRun(cards, isUp = true, standFor = undefined) {
  const told = isUp ? { role: "img", "aria-label": cardsInWords(cards, standFor) } : {};
  const faces = cards.map((card, at) => el("span.slot", {}, cardFace(isUp ? card : null, standFor?.[at])));
  return el("span.run", { class: isUp ? "up" : "", style: `--count: ${cards.length}`, ...told }, faces);
}

/** A row as the host has described it. @param {NamedRow} row */
export const rowRun = (row, isUp = true) => cardRun(row.cards, isUp, row.stands_for);

/** An initial stands in for a face that the page does not have. @param {Who} seat @param {...Child} marks */
export function avatar(seat, ...marks) {
  const face = seat.avatar.slice(BUILT_IN.length);
  const isKnown = seat.avatar.startsWith(BUILT_IN) && knows(`avatar.${face}`);
  const initial = isKnown || seat.kind === "open" ? "" : ([...seatName(seat)][0] ?? "");
  const look = isKnown ? `avatar-${face}` : seat.kind === "open" ? "empty" : "initial";
  return el("span.avatar", { class: look, "aria-hidden": true }, initial, ...marks);
}

/** Gives a face the look of those points, where it has one. @param {HTMLElement} face @param {number} gained */
export function feeling(face, gained) {
  if (gained) face.classList.add(gained > 0 ? "pleased" : "dismayed");
  return face;
}

/** A name cannot reorder the text around it. @param {Who} seat */
export const nameTag = (seat) => el("bdi.name", {}, seatName(seat));

/** @param {string} name */
export const icon = (name) => el("span.icon", { class: `icon-${name}`, "aria-hidden": true });

/** @param {string} emote */
export const emoteFace = (emote) => el("span.emote-face", { class: `emote-${emote}`, "aria-hidden": true });

/** @param {number} value */
export const points = (value) => el("b.points", { class: value > 0 ? "won" : value < 0 ? "lost" : "" }, signed(value));

/**
 * One that is `off` stays within reach of the focus, and does nothing.
 * @param {string} key names it among its neighbours
 * @param {() => unknown} act
 * @param {Attributes & {off?: boolean}} attributes
 * @param {...(Child | Child[])} children
 */
export function button(key, act, { off = false, ...attributes }, ...children) {
  const own = { type: "button", "data-key": key, "aria-disabled": off || null, onclick: () => void (off || act()) };
  return el("button", { ...own, ...attributes }, ...children);
}

/** @param {string} name @param {string} label @param {() => unknown} act @param {boolean} [off] */
export const iconButton = (name, label, act, off = false) =>
  button(name, act, { class: "square", "aria-label": label, title: label, off }, icon(name));

/** The screen's main button, which Enter also presses. @param {string} label @param {() => unknown} act @param {boolean} [off] */
export const primaryButton = (label, act, off = false) => button("primary", act, { class: "primary", off }, label);

/** @param {() => void} changed */
export function languageButtons(changed) {
  const choices = Object.entries(LANGUAGES).map(([code, name]) => {
    const choose = () => chooseLanguage(code).then(changed, changed);
    return button(code, choose, { lang: code.replace("_", "-"), "aria-pressed": code === language }, name);
  });
  return el("div.languages", { role: "group", "aria-label": tr("settings.language") }, choices);
}
