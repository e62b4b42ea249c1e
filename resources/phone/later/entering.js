// One round of real cards on this phone: whose hand is on the pad, the drafts, and what the host has of them.

import { rowsKey } from "../draft.js";
import { keep, recall } from "../keep.js";
import { asRows, playRows, playText } from "../protocol.js";
import { Pad } from "./pad.js";

/** @import { EnteringState, Looked } from "../protocol.js" */
/** @import { Session } from "../session.js" */
/** @typedef {{match: unknown, round: number, drafts: Record<string, unknown>}} Kept */

export class Entering {
  /** @param {Session} session @param {EnteringState} state */
  constructor(session, state) {
    this.session = session;
    this.state = state;
    /** The player whose hand was asked for, or is being changed. @type {number | null} */
    this.chosen = null;
    this.hasReadNews = false;
    /** The clashes of which this phone has said that its cards are right. @type {Set<string>} */
    this.standsBy = new Set();
    /** @type {Map<string, Pad>} */
    this.pads = new Map();
    /** The host's last answer. Its `id` names the rows that it is about. @type {Looked | null} */
    this.answer = null;
    this.asked = { id: 0, about: "" };
    const kept = /** @type {Kept | null} */ (recall(`entry:${state.token}`));
    // A round that the host has undone comes back with its cards.
    const isOurs = kept?.match === state.match && kept.round >= state.round;
    for (const [key, taps] of Object.entries((isOurs && kept.drafts) || {})) {
      this.pads.set(key, new Pad(state.deck, taps));
    }
    if (isOurs) this.save();
    this.follow(state);
  }

  /** The player whose hand is on the pad, or null while this phone only waits. */
  get whose() {
    const { id, seat, entering } = this.state;
    if (this.chosen !== null) return this.chosen;
    if (seat !== null && !this.handOf(id)) return id;
    return entering.hands.find((hand) => hand.clashes.length && !this.standsBy.has(JSON.stringify(hand)))?.id ?? null;
  }

  /** Whether the hand on the pad is on its way to the host. */
  get isSending() {
    const { pending } = this.session;
    return pending?.type === "enter" && pending.player === this.whose;
  }

  /** What the host says of the full hand on the pad, once it has. */
  get looked() {
    return this.answer?.id === this.asked.id && this.asked.about === this.question ? this.answer : null;
  }

  /** The hand that the host has for that player, if this phone may know it and has not taken it back. @param {number} id */
  handOf(id) {
    const { pending } = this.session;
    const isTakenBack = pending?.type === "take_back" && pending.player === id;
    return isTakenBack ? undefined : this.state.entering.hands.find((hand) => hand.id === id);
  }

  /** Goes on from the news of the last round to this phone's own hand. */
  begin() {
    this.hasReadNews = true;
  }

  /** @param {number} id */
  padOf(id) {
    const pad = this.pads.get(this.keyOf(id)) ?? new Pad(this.state.deck);
    this.pads.set(this.keyOf(id), pad);
    return pad;
  }

  /** @param {EnteringState} state @param {boolean} [isNewLine] a question may have been lost with the last connection */
  follow(state, isNewLine = false) {
    const hasNewDeck = JSON.stringify(state.deck) !== JSON.stringify(this.state.deck);
    this.state = state;
    for (const [key, pad] of hasNewDeck ? this.pads : []) this.pads.set(key, new Pad(state.deck, pad.taps));
    // The hand may have been entered elsewhere: on the big screen, or on the phone that this one replaces.
    for (const { id, play } of state.entering.hands.filter((hand) => this.handOf(hand.id))) {
      const rows = playRows(play);
      this.pads.set(this.keyOf(id), Pad.of(state.deck, rows.length === 1 ? asRows(rows[0]) : rows));
    }
    if (state.entering.hands.length) this.save();
    const { chosen } = this;
    if (chosen !== null && (this.handOf(chosen) || !state.entering.may_enter.includes(chosen))) this.chosen = null;
    if (isNewLine) this.asked.about = "";
    this.look();
  }

  /** Puts that player's hand on the pad, and takes it back from the host. Null leaves the pad. @param {number | null} id */
  choose(id) {
    this.chosen = id;
    if (id !== null && this.handOf(id))
      this.session.deliver({ type: "take_back", round: this.state.round, player: id });
    this.look();
  }

  /** Changes the hand on the pad. The round must not be scored from the old one meanwhile. @param {(pad: Pad) => void} change */
  edit(change) {
    const id = this.whose;
    if (id === null || this.isSending) return;
    this.choose(id);
    change(this.padOf(id));
    this.save();
    this.look();
  }

  /** Hands in the rows, or all 13 cards as a natural. @param {boolean} isDeclared */
  confirm(isDeclared) {
    const id = this.whose;
    if (id === null || !this.padOf(id).isFull) return;
    const { rows } = this.padOf(id);
    const play = playText(isDeclared ? [rows.flat()] : rows);
    this.session.deliver({ type: "enter", round: this.state.round, player: id, play });
  }

  /** Leaves a hand as it is, though somebody else claims one of its cards. */
  standBy() {
    if (this.whose !== null) this.standsBy.add(JSON.stringify(this.handOf(this.whose)));
    this.look();
  }

  /** @param {Looked} looked */
  hear(looked) {
    this.answer = looked;
  }

  /** What the host would be asked now; empty unless the pad is full. @private */
  get question() {
    const pad = this.whose === null ? null : this.padOf(this.whose);
    return pad?.isFull ? JSON.stringify([rowsKey(pad.rows), this.state.rules]) : "";
  }

  /** @private */
  look() {
    const { question, whose } = this;
    if (whose === null || !question || question === this.asked.about) return;
    this.asked = { id: this.asked.id + 1, about: question };
    this.session.send({ type: "look", round: this.state.round, rows: this.padOf(whose).rows, id: this.asked.id });
  }

  /** This phone's own id changes when the host says who its player is. @private @param {number} id */
  keyOf(id) {
    return id === this.state.id ? "own" : String(id);
  }

  /** @private */
  save() {
    const { token, match, round } = this.state;
    const drafts = Object.fromEntries([...this.pads].map(([key, pad]) => [key, pad.taps]));
    keep(`entry:${token}`, { match, round, drafts });
  }
}
