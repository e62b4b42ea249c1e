// A hand while it is being set: its rows, the selection and the undo history. The rows outlast a reload.
// The window has the same in core/editor.py, and tests/core/editor_cases.json holds the two alike.

import {
  EMPTY,
  fits,
  keyOf,
  loose,
  placed,
  returned,
  room,
  rowOf,
  rowsKey,
  setAs,
  sorted,
  swapped,
  toldApart,
} from "./draft.js";
import { keep, recall } from "./keep.js";
import { tr } from "./words.js";

/** @import { Rows } from "./draft.js" */
/** @import { Card } from "./protocol.js" */
/** @typedef {{rows: Rows, bySuit: boolean}} Moment what an undo goes back to */

export class Editor {
  /** @param {Card[]} hand @param {string} storageKey @param {() => void} moved */
  constructor(hand, storageKey, moved) {
    this.hand = toldApart(hand);
    this.storageKey = storageKey;
    this.moved = moved;
    const kept = /** @type {{hand?: unknown, rows?: unknown} | null} */ (recall(storageKey));
    this.rows = kept?.hand === keyOf(this.hand) && fits(kept.rows, this.hand) ? kept.rows : EMPTY;
    this.bySuit = recall("by_suit") === true;
    /** @type {Card[]} */
    this.selected = [];
    /** @type {Moment[]} */
    this.past = [];
    /** @type {Moment[]} */
    this.future = [];
    /** Why the last move did nothing. */
    this.notice = "";
  }

  get loose() {
    return sorted(loose(this.rows, this.hand), this.bySuit);
  }

  /** @param {Card[]} cards */
  select(cards) {
    this.selected = cards;
    this.notice = "";
  }

  /** @param {Card} card */
  toggle(card) {
    const others = this.selected.filter((other) => other !== card);
    this.select(this.selected.includes(card) ? others : [...others, card]);
  }

  /** Selects the choice after the one that is selected now, or else the first. @param {Card[][]} choices */
  cycle(choices) {
    const at = choices.findIndex((choice) => keyOf(choice) === keyOf(this.selected));
    if (choices.length) this.select(choices[(at + 1) % choices.length]);
  }

  /**
   * Selected cards that lie elsewhere go to the tapped card's row. A single one swaps with the card instead, unless it is
   * from the hand and the row has room. With nothing to move, the card is selected or let go.
   * @param {Card} card
   */
  tap(card) {
    const row = rowOf(this.rows, card);
    const comeFrom = this.selected.map((other) => rowOf(this.rows, other));
    if (comeFrom.every((from) => from === row) || (row === null && this.selected.length > 1)) this.toggle(card);
    else if (comeFrom[0] === null && row !== null && room(this.rows, row)) this.send(this.selected, row);
    else this.send(this.selected, row, card);
  }

  /**
   * Moves cards to a row, or with null to the hand. One card that is dropped onto another swaps with it.
   * @param {Card[]} cards @param {number | null} row @param {Card | null} [onto]
   */
  send(cards, row, onto = null) {
    if (!cards.length) {
      this.notice = tr("arrange.pick_first");
      return;
    }
    if (onto && cards.length === 1) this.apply(swapped(this.rows, cards[0], onto));
    else if (row === null) this.apply(returned(this.rows, cards));
    else {
      const rows = placed(this.rows, this.hand, cards, row);
      const n = room(this.rows, row);
      if (rows) this.apply(rows);
      else this.notice = n ? tr("arrange.no_room", { n }) : tr("arrange.row_full");
    }
  }

  /** Makes these the rows, as one step that can be undone. @param {Rows} rows */
  apply(rows) {
    this.select([]);
    if (rowsKey(rows) !== rowsKey(this.rows)) this.step({ rows, bySuit: this.bySuit });
  }

  /** Lays the hand out as the rows of a play. @param {Rows} play */
  setAs(play) {
    this.apply(setAs(this.rows, this.hand, play));
  }

  swapRows() {
    const [front, middle, back] = this.rows;
    this.apply([front, back, middle]);
  }

  /** Sorts the hand the other way: by suit, or by rank. */
  sort() {
    this.step({ rows: this.rows, bySuit: !this.bySuit });
  }

  undo() {
    this.travel(this.past, this.future);
  }

  redo() {
    this.travel(this.future, this.past);
  }

  /** @private @param {Moment} next */
  step(next) {
    this.past.push({ rows: this.rows, bySuit: this.bySuit });
    this.future = [];
    this.lay(next);
  }

  /** @private @param {Moment[]} from @param {Moment[]} to */
  travel(from, to) {
    const moment = from.pop();
    this.select([]);
    if (!moment) return;
    to.push({ rows: this.rows, bySuit: this.bySuit });
    this.lay(moment);
  }

  /** @private @param {Moment} moment */
  lay({ rows, bySuit }) {
    const hasMoved = rows !== this.rows;
    this.rows = rows;
    this.bySuit = bySuit;
    keep(this.storageKey, { hand: keyOf(this.hand), rows });
    keep("by_suit", bySuit);
    if (hasMoved) this.moved();
  }
}
