// A hand while it is being set: its rows, the selection and the undo history. The rows outlast a reload.

import { EMPTY, fits, keyOf, loose, placed, returned, room, rowOf, rowsKey, sorted, swapped } from "./draft.js";
import { keep, recall } from "./keep.js";
import { tr } from "./words.js";

/** @import { Rows } from "./draft.js" */
/** @import { Card } from "./protocol.js" */

export class Editor {
  /** @param {Card[]} hand @param {string} storageKey @param {() => void} moved */
  constructor(hand, storageKey, moved) {
    this.hand = hand;
    this.storageKey = storageKey;
    this.moved = moved;
    const kept = /** @type {{hand?: unknown, rows?: unknown} | null} */ (recall(storageKey));
    this.rows = kept?.hand === keyOf(hand) && fits(kept.rows, hand) ? kept.rows : EMPTY;
    this.bySuit = recall("by_suit") === true;
    /** @type {Card[]} */
    this.selected = [];
    /** @type {Rows[]} */
    this.past = [];
    /** @type {Rows[]} */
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

  /** Selects the choice after the one that is selected. @param {Card[][]} choices */
  cycle(choices) {
    const at = choices.findIndex((choice) => keyOf(choice) === keyOf(this.selected));
    this.select(choices[(at + 1) % choices.length] ?? []);
  }

  /** Selects the card, unless cards that lie elsewhere are selected: they then go to it. @param {Card} card */
  tap(card) {
    const row = rowOf(this.rows, card);
    const staysHere = this.selected.some((other) => rowOf(this.rows, other) === row);
    if (!this.selected.length || staysHere) this.toggle(card);
    else this.send(this.selected, row, card);
  }

  /**
   * Moves cards to a row, or with null to the hand. One card sent onto another swaps with it,
   * but one from the hand joins a row that has room.
   * @param {Card[]} cards @param {number | null} row @param {Card | null} [onto]
   */
  send(cards, row, onto = null) {
    if (!cards.length) {
      this.notice = tr("arrange.pick_first");
      return;
    }
    const joins = row !== null && room(this.rows, row) > 0 && rowOf(this.rows, cards[0]) === null;
    if (onto && cards.length === 1 && !joins) this.apply(swapped(this.rows, cards[0], onto));
    else if (row === null) this.apply(returned(this.rows, cards));
    else {
      const rows = placed(this.rows, this.hand, cards, row);
      const n = room(this.rows, row);
      if (rows) this.apply(rows);
      else this.notice = n ? tr("arrange.no_room", { n }) : tr("arrange.row_full");
    }
  }

  /** @param {Rows} rows */
  apply(rows) {
    this.select([]);
    if (rowsKey(rows) === rowsKey(this.rows)) return;
    this.past.push(this.rows);
    this.future = [];
    this.lay(rows);
  }

  swapRows() {
    const [front, middle, back] = this.rows;
    this.apply([front, back, middle]);
  }

  sort() {
    this.bySuit = !this.bySuit;
    keep("by_suit", this.bySuit);
  }

  undo() {
    this.travel(this.past, this.future);
  }

  redo() {
    this.travel(this.future, this.past);
  }

  /** @private @param {Rows[]} from @param {Rows[]} to */
  travel(from, to) {
    const rows = from.pop();
    this.select([]);
    if (!rows) return;
    to.push(this.rows);
    this.lay(rows);
  }

  /** @private @param {Rows} rows */
  lay(rows) {
    this.rows = rows;
    keep(this.storageKey, { hand: keyOf(this.hand), rows });
    this.moved();
  }
}
