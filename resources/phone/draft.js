// Where the cards of a hand lie. Each move gives new rows, which still hold each card at most once.

import { ROW_SIZES } from "./protocol.js";

/** @import { Card } from "./protocol.js" */
/** @typedef {Card[][]} Rows */

const RANKS = "AKQJT98765432";
const SUITS = "shcd";

/** @type {Rows} */
export const EMPTY = [[], [], []];

/** @param {Card[]} cards @param {boolean} bySuit */
export function sorted(cards, bySuit) {
  /** @param {Card} card */
  const place = (card) => {
    const [rank, suit] = [RANKS.indexOf(card[0]), SUITS.indexOf(card[1])];
    return bySuit ? suit * RANKS.length + rank : rank * SUITS.length + suit;
  };
  return [...cards].sort((one, other) => place(one) - place(other));
}

/** The same for the same cards in any order. @param {Card[]} cards */
export const keyOf = (cards) => [...cards].sort().join(" ");

/** @param {Rows} rows */
export const rowsKey = (rows) => rows.map(keyOf).join("|");

/** Null for a card in the hand. @param {Rows} rows @param {Card} card */
export function rowOf(rows, card) {
  const row = rows.findIndex((cards) => cards.includes(card));
  return row < 0 ? null : row;
}

/** @param {Rows} rows @param {Card[]} hand */
export const loose = (rows, hand) => hand.filter((card) => rowOf(rows, card) === null);

/** @param {Rows} rows @param {number} row */
export const room = (rows, row) => ROW_SIZES[row] - rows[row].length;

/** @param {Rows} rows @param {Card[]} cards */
export const returned = (rows, cards) => rows.map((row) => row.filter((card) => !cards.includes(card)));

/** @param {Rows} rows @param {Card} one @param {Card} other */
export const swapped = (rows, one, other) =>
  rows.map((row) => row.map((card) => (card === one ? other : card === other ? one : card)));

/**
 * Adds cards to a row; a whole row's worth changes places with what is there. Null if there is no room.
 * When only one row is left unfilled, it takes the rest of the hand.
 * @param {Rows} rows @param {Card[]} hand @param {Card[]} cards @param {number} row
 */
export function placed(rows, hand, cards, row) {
  const arriving = cards.filter((card) => !rows[row].includes(card));
  if (!arriving.length) return rows;
  let next = rows;
  if (arriving.length > room(rows, row)) {
    if (cards.length !== ROW_SIZES[row]) return null;
    const leaving = rows[row].filter((card) => !cards.includes(card));
    next = leaving.reduce((so, card, place) => swapped(so, card, arriving[place]), rows);
  }
  next = returned(next, arriving);
  next[row].push(...arriving);
  const unfilled = next.filter((_, other) => room(next, other) > 0);
  if (unfilled.length === 1) unfilled[0].push(...loose(next, hand));
  return next;
}

/** Whether something that was kept can be rows of this hand. @param {unknown} rows @param {Card[]} hand @returns {rows is Rows} */
export function fits(rows, hand) {
  if (!Array.isArray(rows) || rows.length !== ROW_SIZES.length) return false;
  if (!rows.every((row, place) => Array.isArray(row) && row.length <= ROW_SIZES[place])) return false;
  const cards = rows.flat();
  return new Set(cards).size === cards.length && cards.every((card) => hand.includes(card));
}
