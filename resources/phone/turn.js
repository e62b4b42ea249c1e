// One round's setting: the editor, what the host says of its rows, and confirming them.

import { EMPTY, keyOf, rowsKey, sorted } from "./draft.js";
import { Editor } from "./editor.js";
import { asRows, playRows, playText } from "./protocol.js";

/** @import { Card, Hints, Looked, NamedRow, State } from "./protocol.js" */
/** @import { Session } from "./session.js" */
/** @typedef {{cards: Card[], row: number | null, onto: Card | null}} Drag what is carried, and where it would land */

/** Keeps a held key under the host's rate limit. */
const BETWEEN_LOOKS = 80;
let lastId = 0;

export class Turn {
  /** @param {Session} session @param {State} state */
  constructor(session, state) {
    this.session = session;
    this.state = state;
    this.editor = new Editor(state.hand, `draft:${session.secret}`, () => this.moved());
    this.isDeclaring = false;
    /** @type {Hints | null} */
    this.hints = null;
    /** @type {Drag | null} */
    this.drag = null;
    /** The host's answers, by the rows that they are about. @type {Map<string, Looked>} */
    this.answers = new Map();
    /** @type {Map<number, string>} */
    this.asked = new Map();
    /** It keeps the page steady until the next answer comes. @type {Looked | null} */
    this.latest = null;
    /** A press that needs the host's answer first. @type {((looked: Looked) => void) | null} */
    this.waiting = null;
    this.askedAt = 0;
    this.timer = 0;
  }

  /** What is confirmed, or on its way to the host. */
  get played() {
    const { pending } = this.session;
    return this.state.played ?? (pending?.type === "play" ? String(pending.play) : null);
  }

  /** The rows as they lie, with the cards of a declared natural in them. */
  get rows() {
    const played = this.played === null ? null : playRows(this.played);
    if (played?.length === 3) return played;
    if (played || this.isDeclaring) return asRows(this.state.natural?.cards ?? this.state.hand);
    return this.editor.rows;
  }

  get showsNatural() {
    return this.played === null ? this.isDeclaring : !this.played.includes("|");
  }

  /** Undefined until the host has answered. */
  get looked() {
    return this.showsNatural ? undefined : this.answers.get(rowsKey(this.rows));
  }

  /** @param {number} row @returns {NamedRow} */
  named(row) {
    const cards = this.rows[row];
    if (this.showsNatural) return { cards, category: null };
    const known = (this.looked ?? this.latest)?.rows[row];
    return known && keyOf(known.cards) === keyOf(cards) ? known : { cards: sorted(cards, false), category: null };
  }

  /** Asks the host what the rows make, unless it has said. */
  look() {
    clearTimeout(this.timer);
    if (this.looked || this.showsNatural) return;
    const early = Math.min(BETWEEN_LOOKS, this.askedAt + BETWEEN_LOOKS - Date.now());
    if (early > 0) {
      this.timer = setTimeout(() => this.look(), early);
      return;
    }
    this.askedAt = Date.now();
    this.asked.set(++lastId, rowsKey(this.rows));
    this.session.send({ type: "look", round: this.state.round, rows: this.rows, id: lastId });
  }

  /** @param {Looked} looked */
  hear(looked) {
    const about = this.asked.get(looked.id);
    if (about === undefined) return;
    this.answers.set(about, looked);
    this.latest = looked;
    if (this.waiting && this.looked) this.whenLooked(this.waiting);
  }

  /** Any move before the answer comes calls it off. @param {(looked: Looked) => void} then */
  whenLooked(then) {
    this.waiting = this.looked ? null : then;
    if (this.looked) then(this.looked);
  }

  /** @param {string} category */
  find(category) {
    this.whenLooked(({ offers }) => this.editor.cycle(offers[category] ?? []));
  }

  toggleDeclaring() {
    this.isDeclaring = !this.isDeclaring && this.state.natural !== null;
    this.waiting = null;
    this.editor.select([]);
    this.look();
  }

  /** @param {string} play */
  layOut(play) {
    const rows = playRows(play);
    this.editor.apply(rows.length === 3 ? rows : EMPTY);
    this.isDeclaring = rows.length === 1;
    this.look();
  }

  /** Sends the hand as it lies. */
  play() {
    const play = playText(this.isDeclaring ? [this.state.hand] : this.editor.rows);
    this.editor.select([]);
    this.session.deliver({ type: "play", round: this.state.round, play });
  }

  close() {
    clearTimeout(this.timer);
  }

  /** @private */
  moved() {
    this.isDeclaring = false;
    this.waiting = null;
    this.look();
  }
}
