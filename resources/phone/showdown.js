// The telling of a result: the rows turn over one by one, and the big moments are called out.

import { callsOf, GRAND, winnings } from "./calls.js";
import { isBigTable, ROWS } from "./protocol.js";

/** @import { Scored, Verdict } from "./protocol.js" */
/** @typedef {{rows: number, call?: number, lasts: number}} Beat the rows that are up, a place in `callsOf`, and a time */

const OPENING = 500;
const ROW = 1100;
const CALL = 1400;
const GRAND_CALL = 2200;
/** Three ladders and this many grand calls stay within the time that the host's clock allows for them. */
const MOST_GRAND_CALLS = 3;
const LADDER = 2700;
/** So that a second tap on Skip does not also go on to the next round. */
const SETTLING = 500;

export class Showdown {
  /** @param {Scored} state @param {boolean} isTold whether to tell it, or show it all at once @param {() => void} changed */
  constructor(state, isTold, changed) {
    this.state = state;
    this.changed = changed;
    /** @type {Beat[]} */
    this.beats = isTold ? beatsOf(state) : [];
    /** The row whose ladder the player has asked for, or null for the standings. @type {number | null} */
    this.chosenRow = null;
    this.isSettling = false;
    /** @type {Verdict | null} */
    this.verdict = null;
    this.isCoachLearning = false;
    this.timer = 0;
    this.wait();
  }

  get isOver() {
    return !this.beats.length;
  }

  get rowsUp() {
    return this.beats[0]?.rows ?? ROWS.length;
  }

  /** It is worded when it is shown, since the language may change, and the host's words may come after the state. */
  get call() {
    const place = this.beats[0]?.call;
    return place === undefined ? undefined : callsOf(this.state)[place];
  }

  /** The row whose ladder a big table shows, or null for the standings. */
  get rowOnShow() {
    return this.isOver ? this.chosenRow : this.rowsUp - 1;
  }

  /** @param {number | null} row */
  showRow(row) {
    this.chosenRow = row;
  }

  skip() {
    this.beats.length = Math.min(1, this.beats.length);
    this.advance();
  }

  close() {
    clearTimeout(this.timer);
  }

  /** @private */
  advance() {
    this.isSettling = this.beats.shift() !== undefined && this.isOver;
    this.wait();
    this.changed();
  }

  /** @private */
  wait() {
    this.close();
    if (!this.isOver || this.isSettling)
      this.timer = setTimeout(() => this.advance(), this.beats[0]?.lasts ?? SETTLING);
  }
}

/** @param {Scored} state @returns {Beat[]} */
function beatsOf(state) {
  const isBig = isBigTable(state);
  const everyCall = callsOf(state).map((call, place) => ({ ...call, place }));
  const called = (isBig ? headlines(state, everyCall) : everyCall).map(({ rows, kind, place }) => ({
    rows,
    call: place,
    lasts: GRAND.includes(kind) ? GRAND_CALL : CALL,
  }));
  const turnings = [1, 2, 3].flatMap((rows) => [
    { rows, lasts: isBig ? LADDER : ROW },
    ...called.filter((beat) => beat.rows === rows),
  ]);
  return isBig ? turnings : [{ rows: 0, lasts: OPENING }, ...turnings];
}

/**
 * Picks the calls that a big table stops for: the grandest, or else one sweep, this phone's own or the widest.
 * @template {import("./calls.js").Call} T @param {Scored} state @param {T[]} calls
 */
function headlines(state, calls) {
  const grand = GRAND.flatMap((kind) => calls.filter((call) => call.kind === kind)).slice(0, MOST_GRAND_CALLS);
  if (grand.length) return calls.filter((call) => grand.includes(call));
  /** @param {T} call */
  const weight = ({ seat }) => (seat === state.seat ? state.seats.length : winnings(state, seat, "sweep").length);
  const sweeps = calls.filter(({ kind }) => kind === "sweep");
  return sweeps.sort((one, other) => weight(other) - weight(one)).slice(0, 1);
}
