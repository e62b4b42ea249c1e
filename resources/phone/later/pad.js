// One hand of real cards while it is tapped in: the rows fill in order, and any card can be taken out again.

import { JOKER, ROW_SIZES } from "../protocol.js";

/** @import { Card, Deck } from "../protocol.js" */
/** @typedef {[card: Card, row: number]} Tap */

/** In the order in which a big table adds them. */
export const SUITS = [..."shcd"];
export const RANKS = [..."AKQJT98765432"];
export const HAND_SIZE = 13;

/** How many of that card the deck holds. @param {Deck} deck @param {Card} card */
export function copiesIn(deck, card) {
  if (card === JOKER) return deck.jokers;
  if (card.length !== 2 || !RANKS.includes(card[0]) || !SUITS.includes(card[1])) return 0;
  return SUITS.indexOf(card[1]) < deck.added_suits ? 2 : 1;
}

export class Pad {
  /** Whatever of `taps` does not fit the rows or the deck is left out. @param {Deck} deck @param {unknown} taps */
  constructor(deck, taps = []) {
    this.deck = deck;
    /** In the order in which they were made. @type {Tap[]} */
    this.taps = [];
    /** The row that the next card goes to. */
    this.aim = 0;
    for (const tap of Array.isArray(taps) ? taps : []) {
      if (Array.isArray(tap) && this.room(tap[1]) > 0) this.add(String(tap[0]), Number(tap[1]));
    }
  }

  /** @param {Deck} deck @param {Card[][]} rows */
  static of(deck, rows) {
    return new Pad(
      deck,
      rows.flatMap((cards, row) => cards.map((card) => [card, row])),
    );
  }

  get rows() {
    return ROW_SIZES.map((_, row) => this.taps.filter((tap) => tap[1] === row).map(([card]) => card));
  }

  get isFull() {
    return this.taps.length === HAND_SIZE;
  }

  /** @param {number} row */
  room(row) {
    return ROW_SIZES[row] - this.rows[row]?.length;
  }

  /** @param {Card} card */
  count(card) {
    return this.taps.filter((tap) => tap[0] === card).length;
  }

  /** Adds the card, or takes it out again once the hand holds every copy that there is. @param {Card} card */
  press(card) {
    if (this.count(card) < copiesIn(this.deck, card)) this.add(card, this.aim);
    else for (const [other, row] of this.taps.filter((tap) => tap[0] === card).reverse()) this.remove(other, row);
  }

  /** The next card goes into the gap. @param {Card} card @param {number} row */
  remove(card, row) {
    const at = this.taps.findIndex((tap) => tap[0] === card && tap[1] === row);
    if (at >= 0) this.taps.splice(at, 1);
    this.aimAt(row);
  }

  removeLast() {
    const last = this.taps.pop();
    if (last) this.aim = last[1];
  }

  clear() {
    this.taps = [];
    this.aim = 0;
  }

  swapMiddleAndBack() {
    this.taps = this.taps.map(([card, row]) => [card, row && 3 - row]);
  }

  /** A full row passes the aim on to the nearest with room, so a hand can also be entered from the back. @param {number} row */
  aimAt(row) {
    this.aim = [row, row + 1, row - 1, 2 - row].find((near) => this.room(near) > 0) ?? row;
  }

  /** @private @param {Card} card @param {number} row */
  add(card, row) {
    if (this.isFull || this.count(card) >= copiesIn(this.deck, card)) return;
    this.taps.push([card, row]);
    this.aimAt(row);
  }
}
