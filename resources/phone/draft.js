// Where the cards of a hand lie. Each move gives new rows, which still hold each card at most once.
//
// The host prints two copies of a card alike. Here they are told apart, as "As" and "As2", and `faces` undoes that.

import { JOKER, ROW_SIZES } from "./protocol.js";

/** @import { Card } from "./protocol.js" */
/** @typedef {Card[][]} Rows */

const RANKS = "AKQJT98765432";
const SUITS = "shcd";

/** @type {Rows} */
export const EMPTY = [[], [], []];

/** The card as the host prints it, whichever copy it is. @param {Card} card */
export const faceOf = (card) => card.slice(0, 2);

/** @param {Card[]} cards */
export const faces = (cards) => cards.map(faceOf);

/** @param {Card} card */
export const isJoker = (card) => faceOf(card) === JOKER;

/** Which copy of its face the card is, from 1. @param {Card} card */
export const copyNumber = (card) => Number(card.slice(2) || 1);

/** Marks each repeat of a face with its number, so that no two cards are equal. @param {Card[]} cards */
export const toldApart = (cards) =>
  faces(cards).map((face, place, all) => {
    const number = all.slice(0, place + 1).filter((other) => other === face).length;
    return number > 1 ? `${face}${number}` : face;
  });

/** Finds a card for each wanted face that is among the cards, earlier copies first. @param {Card[]} wanted @param {Card[]} among */
export function picked(wanted, among) {
  const left = [...among].sort();
  return wanted.flatMap((face) => {
    const place = left.findIndex((card) => faceOf(card) === face);
    return place < 0 ? [] : left.splice(place, 1);
  });
}

/** Sorts cards from high to low, or by suit first. Jokers lead either way. @param {Card[]} cards @param {boolean} bySuit */
export function sorted(cards, bySuit) {
  /** @param {Card} card */
  const place = (card) => {
    if (isJoker(card)) return -1;
    const [rank, suit] = [RANKS.indexOf(card[0]), SUITS.indexOf(card[1])];
    return bySuit ? suit * RANKS.length + rank : rank * SUITS.length + suit;
  };
  return [...cards].sort().sort((one, other) => place(one) - place(other));
}

/** A key that is equal for the same cards in any order. @param {Card[]} cards */
export const keyOf = (cards) => [...cards].sort().join(" ");

/** @param {Rows} rows */
export const rowsKey = (rows) => rows.map(keyOf).join("|");

/** The row that holds the card, or null if it is in the hand. @param {Rows} rows @param {Card} card */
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
 * Adds cards to a row. If only one row is then unfilled, it takes the rest of the hand.
 * A whole row's worth changes places with what is there, the highest with the highest. Others that do not fit give null.
 * @param {Rows} rows @param {Card[]} hand @param {Card[]} cards @param {number} row
 */
export function placed(rows, hand, cards, row) {
  const arriving = sorted(cards, false).filter((card) => !rows[row].includes(card));
  if (!arriving.length) return rows;
  let next = rows;
  if (arriving.length > room(rows, row)) {
    if (cards.length !== ROW_SIZES[row]) return null;
    const leaving = sorted(rows[row], false).filter((card) => !cards.includes(card));
    next = leaving.reduce((so, card, place) => swapped(so, card, arriving[place]), rows);
  }
  next = returned(next, arriving);
  next[row].push(...arriving);
  const unfilled = next.filter((_, other) => room(next, other) > 0);
  if (unfilled.length === 1) unfilled[0].push(...loose(next, hand));
  return next;
}

/**
 * Lays the hand out as the rows of a play. A copy that already lies in a row that needs it stays there.
 * @param {Rows} rows @param {Card[]} hand @param {Rows} play
 */
export function setAs(rows, hand, play) {
  const next = play.map((wanted, row) => picked(wanted, rows[row]));
  play.forEach((wanted, row) => {
    const missing = toldApart(wanted).filter((card) => !toldApart(next[row]).includes(card));
    next[row] = picked(wanted, [...next[row], ...picked(faces(missing), loose(next, hand))]);
  });
  return next;
}

/** Whether something that was kept can be rows of this hand. @param {unknown} rows @param {Card[]} hand @returns {rows is Rows} */
export function fits(rows, hand) {
  if (!Array.isArray(rows) || rows.length !== ROW_SIZES.length) return false;
  if (!rows.every((row, place) => Array.isArray(row) && row.length <= ROW_SIZES[place])) return false;
  const cards = rows.flat();
  return new Set(cards).size === cards.length && cards.every((card) => hand.includes(card));
}
