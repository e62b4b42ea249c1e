// One round's setting: the editor, what the host says of its rows, and confirming them.

import { EMPTY, faces, keyOf, picked, rowsKey, setAs, sorted, toldApart } from "./draft.js";
import { Editor } from "./editor.js";
import { announce } from "./notices.js";
import { cardsInWords, madeName } from "./phrasing.js";
import { asRows, playRows, playText, ROWS } from "./protocol.js";
import { tr } from "./words.js";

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
    this.editor = new Editor(state.hand, `draft:${state.token}`, () => this.moved());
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
    this.waitsToConfirm = false;
    this.askedAt = 0;
    this.timer = 0;
    /** @type {string[]} */
    this.said = [];
  }

  /** What is confirmed, or on its way to the host. */
  get played() {
    const { pending } = this.session;
    return this.state.played ?? (pending?.type === "play" ? String(pending.play) : null);
  }

  /** The rows as they lie, with the cards of a declared natural in them. */
  get rows() {
    const played = this.played === null ? null : playRows(this.played);
    if (played?.length === 3) return setAs(this.editor.rows, this.editor.hand, played);
    if (played || this.isDeclaring) return asRows(toldApart(this.state.natural?.cards ?? this.state.hand));
    return this.editor.rows;
  }

  get showsNatural() {
    return this.played === null ? this.isDeclaring : !this.played.includes("|");
  }

  get isConfirming() {
    return this.waiting !== null && this.waitsToConfirm;
  }

  /** Undefined until the host has answered. */
  get looked() {
    return this.showsNatural ? undefined : this.answers.get(rowsKey(this.rows.map(faces)));
  }

  /** @param {number} row @returns {NamedRow} */
  named(row) {
    const cards = this.rows[row];
    if (this.showsNatural) return { cards, category: null };
    const known = (this.looked ?? this.latest)?.rows[row];
    if (!known || keyOf(known.cards) !== keyOf(faces(cards))) return { cards: sorted(cards, false), category: null };
    return { ...known, cards: picked(known.cards, cards) };
  }

  /** Asks the host what the rows make, unless it has said. */
  look() {
    clearTimeout(this.timer);
    if (this.looked) this.tellRows();
    if (this.looked || this.showsNatural) return;
    const early = Math.min(BETWEEN_LOOKS, this.askedAt + BETWEEN_LOOKS - Date.now());
    if (early > 0) {
      this.timer = setTimeout(() => this.look(), early);
      return;
    }
    this.askedAt = Date.now();
    const rows = this.rows.map(faces);
    this.asked.set(++lastId, rowsKey(rows));
    this.session.send({ type: "look", round: this.state.round, rows, id: lastId });
  }

  /** @param {Looked} looked */
  hear(looked) {
    const about = this.asked.get(looked.id);
    if (about === undefined) return;
    this.answers.set(about, looked);
    this.latest = looked;
    if (!this.looked) return;
    this.tellRows();
    if (this.waiting) this.whenLooked(this.waiting);
  }

  /** Any move before the answer comes calls it off. @param {(looked: Looked) => void} then */
  whenLooked(then, toConfirm = false) {
    this.waitsToConfirm = toConfirm;
    this.waiting = this.looked ? null : then;
    if (this.looked) then(this.looked);
  }

  /** @param {string} category */
  find(category) {
    this.whenLooked(({ offers }) => {
      const { loose, hand } = this.editor;
      this.editor.cycle((offers[category] ?? []).map((offer) => picked(offer, loose.length ? loose : hand)));
      if (this.editor.selected.length) announce(tr("spoken.selected", { card: cardsInWords(this.editor.selected) }));
    });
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
    this.editor.setAs(rows.length === 3 ? rows : EMPTY);
    this.isDeclaring = rows.length === 1;
    this.look();
  }

  /** Sends the hand as it lies. */
  play() {
    const play = playText(this.isDeclaring ? [this.state.hand] : this.editor.rows.map(faces));
    this.editor.select([]);
    this.session.deliver({ type: "play", round: this.state.round, play });
  }

  close() {
    clearTimeout(this.timer);
  }

  /** Tells a screen reader of the rows that have changed. @private */
  tellRows() {
    const said = ROWS.map((key, place) => {
      const made = this.named(place);
      const row = tr(`row.${key}`);
      if (!made.category) return tr("spoken.empty_row", { row });
      return tr("spoken.row", { row, made: madeName(made), cards: cardsInWords(made.cards, made.stands_for) });
    });
    const news = said.filter((words, place) => words !== this.said[place]);
    if (news.length && (this.said.length || this.rows.flat().length)) announce(news.join(" "));
    this.said = said;
  }

  /** @private */
  moved() {
    this.isDeclaring = false;
    this.waiting = null;
    this.look();
  }
}
