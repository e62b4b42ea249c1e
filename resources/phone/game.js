// What the page is showing, kept in step with the host, and what the player can do about it.

import { refreshArt } from "./art.js";
import { askAbout, keepExplanation } from "./explained.js";
import { keep, recallText } from "./keep.js";
import { Later } from "./later.js";
import { prefersStillness } from "./motion.js";
import { alertPlayer, announce, notify } from "./notices.js";
import { cardsInWords, refusalText, seatName, signed } from "./phrasing.js";
import { avatar, emoteFace } from "./pieces.js";
import { EMOTES, personOf, roundKey } from "./protocol.js";
import { Session } from "./session.js";
import { Showdown } from "./showdown.js";
import { Turn } from "./turn.js";
import { fetchEveryLanguage, inLanguage, tr } from "./words.js";

/** @import { EndedEvening, EnteringState, FromHost, Refusal, Scored, State } from "./protocol.js" */
/** @typedef {"menu" | "emotes" | "hints" | "foul" | "standings" | "how" | "leave" | "no_phone" | number} Sheet a number is a seat's */

/** With this many seconds on the clock, a finished setting is sent, or a bot would set the hand instead. */
const LAST_MOMENT = 2;
/** Nobody pressed anything for these, so a late one is no news. */
const UNASKED = ["explain", "look", "review"];

export class Game {
  /** @param {string} secret @param {() => void} changed */
  constructor(secret, changed) {
    this.changed = changed;
    this.session = new Session(secret, changed);
    /** @type {Turn | null} */
    this.turn = null;
    /** @type {Showdown | null} */
    this.showdown = null;
    /** @type {Sheet | null} */
    this.sheet = null;
    /** The state that the turn and the showdown were made for. @type {State | null} */
    this.followed = null;
    /** The socket that it came by. @type {WebSocket | null} */
    this.followedBy = null;
    /** What to do with the hints that were asked for. @type {(() => void) | null} */
    this.withHints = null;
    /** Whether an evening that has ended is shown in place of the table. */
    this.showsEvening = false;
    /** The last state of a table that was closed after its evening. People pay from it. @type {State | null} */
    this.closedAfter = null;
    this.watching = new Later("later/watching.css", () => import("./later/watching.js"), changed);
    this.endings = new Later("later/evening.css", () => import("./later/evening.js"), changed);
    this.realCards = new Later(
      "later/real-cards.css",
      () => import("./later/real-cards.js"),
      () => {
        this.followEntering(false);
        changed();
      },
    );
    /** @type {import("./later/entering.js").Entering | null} */
    this.entering = null;

    this.session.on("state", (state) => this.follow(state));
    this.session.on("error", (refusal) => this.explain(refusal));
    this.session.on("explained", keepExplanation);
    this.session.on("looked", (looked) => (this.turn ?? this.entering)?.hear(looked));
    this.session.on("hints", (hints) => {
      if (this.turn?.state.round !== hints.round) return;
      this.turn.hints = hints;
      this.withHints?.();
    });
    this.session.on("verdict", (verdict) => {
      if (this.showdown && verdict.round === this.followed?.round) this.showdown.verdict = verdict;
    });
    this.session.on("learning", ({ round }) => {
      if (this.showdown && round === this.followed?.round) this.showdown.isCoachLearning = true;
    });
    this.session.on("emote", (emote) => this.showEmote(emote));
    this.session.on("nudge", (nudge) => this.showNudge(nudge));
    setInterval(() => this.tick(), 500);
  }

  /** Null with no clock. */
  get secondsLeft() {
    const { deadline } = this.session;
    return deadline === null ? null : Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
  }

  /** The turn, while its cards may still be moved. */
  get openTurn() {
    return this.session.state && this.turn?.played === null ? this.turn : null;
  }

  get endedEvening() {
    const evening = (this.closedAfter ?? this.session.state)?.evening;
    return evening?.ended ? /** @type {EndedEvening} */ (evening) : null;
  }

  /** @param {boolean} isShown */
  showEvening(isShown) {
    this.showsEvening = isShown;
  }

  /** Null closes it. @param {Sheet | null} sheet */
  open(sheet) {
    this.sheet = sheet;
    if (sheet === "menu") fetchEveryLanguage();
    this.changed();
  }

  /** For what cannot wait for the connection. @param {string} type @param {Record<string, unknown>} [details] */
  say(type, details = {}) {
    const went = this.session.send({ type, ...details });
    if (!went) notify(tr("phone.not_connected"), { kind: "bad" });
    return went;
  }

  confirm() {
    const turn = this.openTurn;
    if (!turn) return;
    const n = turn.editor.loose.length;
    if (turn.isDeclaring) turn.play();
    else if (n) turn.editor.notice = tr("arrange.still_in_hand", { n });
    else {
      turn.whenLooked(({ foul }) => {
        if (!foul) turn.play();
        else if (turn.state.rules.foul) this.open("foul");
        else notify(inLanguage(foul.why), { kind: "bad" });
      }, true);
    }
  }

  showHints() {
    this.askForHints(() => this.open("hints"));
  }

  arrange() {
    this.askForHints(() => {
      const turn = this.openTurn;
      if (turn?.hints) turn.layOut(turn.hints.declare ? turn.state.hand.join(" ") : turn.hints.suggestions[0].play);
    });
  }

  /** @private @param {() => void} then */
  askForHints(then) {
    const turn = this.openTurn;
    this.withHints = then;
    if (turn?.hints) then();
    else if (turn) this.say("hint", { round: turn.state.round });
  }

  /** @private @param {State} state */
  follow(state) {
    const before = this.followed;
    const isNewAct = !before || actOf(before) !== actOf(state);
    const isNewLine = this.followedBy !== this.session.connection.socket;
    this.followed = state;
    this.followedBy = this.session.connection.socket;
    askAbout(this.session, state, isNewLine);
    if (isNewAct) this.begin(state);
    else this.tellWhoIsReady(before, state);
    if (before) this.tellOfTurn(before, state);
    this.followEvening(before, state);
    this.followEntering(isNewLine);
    if (before && state.real_cards) this.tellOfPoints(before, state);
    // The table may have lost that seat.
    if (typeof this.sheet === "number" && this.sheet >= state.seats.length) this.sheet = null;
    if (this.turn) {
      this.turn.state = state;
      if (isNewAct || isNewLine || state.played !== before?.played) this.turn.look();
      if (state.played !== null && (this.sheet === "hints" || this.sheet === "foul")) this.sheet = null;
    }
    if (!isNewAct && !isNewLine) return;
    if (state.phase === "result") this.fetchAhead();
    const isCoached = this.showdown && state.seat !== null && !state.real_cards;
    if (isCoached && !this.showdown?.verdict) this.session.send({ type: "review", round: state.round });
    if (isNewLine || state.phase === "setting" || state.phase === "entering") refreshArt(this.session.secret);
  }

  /** @private @param {State} state */
  begin(state) {
    this.turn?.close();
    this.showdown?.close();
    this.turn = this.entering = this.showdown = this.sheet = null;
    // A round that the host has undone gets its showdown again.
    if (state.phase === "entering") keep(`told:${state.token}`, null);
    if (state.phase === "setting" && state.seat !== null) {
      this.turn = new Turn(this.session, state);
      announce(tr("spoken.hand", { cards: cardsInWords(this.turn.editor.loose) }));
    }
    if (state.phase === "result") {
      const key = `told:${state.token}`;
      const isTold = recallText(key) !== roundKey(state) && !prefersStillness();
      keep(key, roundKey(state));
      this.showdown = new Showdown(/** @type {Scored} */ (state), isTold, this.changed);
    }
  }

  /** @private @param {State} before @param {State} state */
  tellWhoIsReady(before, state) {
    state.seats.forEach((seat, place) => {
      const isNews = seat.ready && !before.seats[place]?.ready && seat.kind !== "bot" && place !== state.seat;
      if (isNews) announce(tr("phone.is_ready", { name: seatName(seat) }));
    });
  }

  /** Fetches what a first hand did not wait for, so that it shows at once when it is wanted. @private */
  fetchAhead() {
    fetchEveryLanguage();
    this.watching.get();
    this.endings.get();
  }

  /** Calls somebody who has been sitting out, and may not be looking. @private @param {State} before @param {State} state */
  tellOfTurn(before, state) {
    if (before.seat !== null || state.seat === null || state.phase === "lobby" || state.phase === "over") return;
    alertPlayer(tr("phone_turn.your_turn"));
  }

  /** The pad is fetched already in the lobby of a table with real cards. @private @param {boolean} isNewLine */
  followEntering(isNewLine) {
    const state = /** @type {EnteringState | null} */ (this.followed);
    const screens = state?.real_cards && this.realCards.get();
    if (!screens || !state.entering) return;
    if (this.entering) this.entering.follow(state, isNewLine);
    else this.entering = new screens.Entering(this.session, state);
  }

  /** Tells of a round that the host has corrected or undone. @private @param {State} before @param {State} state */
  tellOfPoints(before, state) {
    const [was, is] = [before, state].map(({ standings }) => standings.find(({ id }) => id === state.id)?.points);
    const hasNews = state.last_round && state.finished > before.finished;
    const isTold = hasNews || (state.phase === "result" && before.phase !== "result");
    if (was === undefined || is === undefined || was === is || isTold || before.match !== state.match) return;
    notify(tr("phone_entry.points_changed", { change: signed(is - was), total: signed(is) }));
  }

  /** A newcomer is not greeted by the end of an evening that they had no part in. @private @param {State | null} before @param {State} state */
  followEvening(before, { evening, id }) {
    if (!evening?.ended) this.showsEvening = false;
    else if (!before) this.showsEvening = evening.standings.some((score) => score.id === id);
    else if (!before.evening?.ended) [this.showsEvening, this.sheet] = [true, null];
  }

  /** @private @param {Refusal} refusal */
  explain(refusal) {
    if (refusal.code === "closed" && this.followed?.evening?.ended) this.closedAfter = this.followed;
    if (!this.session.state) this.followed = this.sheet = null;
    else if (!UNASKED.includes(refusal.about ?? "")) notify(refusalText(refusal), { kind: "bad" });
  }

  /** @private @param {FromHost["emote"]} message */
  showEmote(message) {
    const { state } = this.session;
    const { id, emote } = message;
    if (!state || !EMOTES.includes(emote)) return;
    const from = personOf(state, id) ?? message;
    const text = tr("phone.says", { name: seatName(from), words: tr(`phone_emote.${emote}`) });
    notify(text, { kind: "emote", before: [avatar(from), emoteFace(emote)] });
  }

  /** @private @param {FromHost["nudge"]} message */
  showNudge({ seat, by }) {
    const state = this.session.state;
    if (!state) return;
    if (seat === state.seat) {
      const text =
        by === null ? tr("phone.nudged_by_table") : tr("phone.nudged_by", { name: seatName(state.seats[by]) });
      alertPlayer(text);
    } else if (by !== null && by === state.seat) notify(tr("phone.you_nudged", { name: seatName(state.seats[seat]) }));
  }

  /** @private */
  tick() {
    const left = this.secondsLeft;
    if (left === null) return;
    const turn = this.openTurn;
    const isFinished = turn && (turn.isDeclaring || (!turn.editor.loose.length && turn.looked?.foul === null));
    if (isFinished && this.session.isLive && left <= LAST_MOMENT) turn.play();
    this.changed();
  }
}

/** Differs whenever the screen must start afresh. A seat can be taken or lost in the middle of a round. @param {State} state */
const actOf = (state) => `${roundKey(state)} ${state.phase} ${state.phase === "setting" ? state.seat : ""}`;
