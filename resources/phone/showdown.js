// The telling of a result: the rows turn over one by one, and the big moments are called out.

import { explanation } from "./explained.js";
import { listed, seatName } from "./phrasing.js";
import { playersOf, ROWS } from "./protocol.js";
import { inLanguage, tr } from "./words.js";

/** @import { Scored, Verdict } from "./protocol.js" */
/** @typedef {{kind: string, seat: number, title: string, note: string}} Call */
/** @typedef {{rows: number, call?: number, lasts: number}} Beat the rows that are up, a place in `callsOf`, and a time */

const OPENING = 500;
const ROW = 1100;
const CALL = 1400;
const BIG_CALL = 2200;
/** So that a second tap on Skip does not also go on to the next round. */
const SETTLING = 500;

/** The big moments of a round, each with the number of rows that are up when it comes. @param {Scored} state */
export function callsOf(state) {
  const { seats, result, showdown, rules } = state;
  /** @type {(Call & {rows: number})[]} */
  const calls = [];
  /** @param {string} kind @param {number} seat @param {string} title @param {string} note */
  const add = (kind, seat, title, note, rows = ROWS.length) => calls.push({ kind, seat, title, note, rows });
  const names = playersOf(state).map(seatName);
  /** @param {number} seat @param {string} reason */
  const won = (seat, reason) => result.payments.filter((paid) => paid.winner === seat && paid.reason === reason);

  for (const [place, row] of ROWS.entries()) {
    for (const seat of seats.keys()) {
      const paid = won(seat, "bonus").find((one) => one.row === row);
      if (!paid) continue;
      const title = explanation()?.bonus_calls[row][String(paid.made)] ?? "";
      add("bonus", seat, title, tr("showdown.bonus_note", { name: names[seat], n: paid.points }), place + 1);
    }
  }
  for (const [seat, { foul, note }] of showdown.entries()) {
    if (foul && note) add("foul", seat, tr("showdown.foul_call"), inLanguage(note));
  }
  for (const [seat, name] of names.entries()) {
    const others = listed(won(seat, "sweep").map((paid) => names[paid.loser]));
    if (won(seat, "home_run").length) {
      add("home_run", seat, tr("showdown.home_run_call"), tr("showdown.home_run_note", { name }));
    } else if (others && rules.sweep?.needs !== "majority") {
      add("sweep", seat, tr("showdown.sweep_call"), tr("showdown.sweep_note", { name, others }));
    }
  }
  for (const [seat, { natural, note }] of showdown.entries()) {
    if (natural && note) add("natural", seat, tr(`natural.${natural.kind}`), inLanguage(note));
  }
  if (typeof result.horse === "number") {
    add("horse", result.horse, tr("showdown.horse_call"), tr("showdown.horse_note", { name: names[result.horse] }));
  }
  return calls;
}

export class Showdown {
  /** @param {Scored} state @param {boolean} isTold whether to tell it, or show it all at once @param {() => void} changed */
  constructor(state, isTold, changed) {
    this.state = state;
    this.changed = changed;
    /** @type {Beat[]} */
    this.beats = isTold ? beatsOf(state) : [];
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
  const called = callsOf(state).map(({ rows, kind }, call) => ({
    rows,
    call,
    lasts: ["home_run", "natural"].includes(kind) ? BIG_CALL : CALL,
  }));
  const turnings = [1, 2, 3].flatMap((rows) => [{ rows, lasts: ROW }, ...called.filter((beat) => beat.rows === rows)]);
  return [{ rows: 0, lasts: OPENING }, ...turnings];
}
