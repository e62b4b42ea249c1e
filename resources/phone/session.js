// This phone's place at the table: joining, coming back, and sending again what did not arrive.

import { Connection } from "./connection.js";
import { keep, recallText } from "./keep.js";
import { ownSeat, roundKey, VERSION } from "./protocol.js";

/** @import { FromHost, Message, Refusal, State } from "./protocol.js" */

export class Session {
  /** @param {string} secret @param {() => void} changed */
  constructor(secret, changed) {
    this.secret = secret;
    this.changed = changed;
    /** @type {State | null} */
    this.state = null;
    /** The host has answered `join` on the present connection. */
    this.isLive = false;
    /** The last connection failed, and no other has been answered yet. */
    this.isLost = false;
    /** Why the host turned this phone away. @type {Refusal | null} */
    this.refusal = null;
    /** A message such as `play` or `next` that the state does not show yet. @type {Message | null} */
    this.pending = null;
    /** When the clock runs out, by `Date.now`. @type {number | null} */
    this.deadline = null;
    this.token = recallText(`token:${secret}`);
    /** The token is one from another link, which this table may never have heard of. */
    this.isGuessing = false;
    /** @type {{name: string, avatar: string} | null} */
    this.newcomer = null;
    /** @type {Map<string, (message: never) => void>} */
    this.listeners = new Map();
    this.connection = new Connection({
      opened: () => this.introduce(),
      received: (message) => this.receive(message),
      lost: () => {
        this.isLive = false;
        this.isLost = true;
        changed();
      },
    });
  }

  get isConnecting() {
    return this.connection.isWanted && !this.isLive;
  }

  /** @template {keyof FromHost} T @param {T} type @param {(message: FromHost[T]) => void} listener */
  on(type, listener) {
    this.listeners.set(type, listener);
  }

  /** Goes back to the seat, if this phone holds one. The host may have made a new link to it since. */
  resume() {
    const own = recallText(`token:${this.secret}`);
    this.refusal = null;
    this.isGuessing = !own;
    this.token = own || (this.secret && !this.newcomer ? recallText("last_token") : "");
    if (this.token) this.connection.start();
    this.changed();
  }

  /** @param {string} name @param {string} avatar */
  join(name, avatar) {
    this.newcomer = { name, avatar };
    // Another tab may have taken a seat since this one was opened.
    this.resume();
    if (!this.token) this.connection.start();
  }

  /** In a match the seat is kept. */
  leave() {
    if (!this.send({ type: "leave" })) return;
    if (this.state?.phase === "lobby" || this.state?.phase === "over") {
      this.hold("");
      this.end(null);
    } else this.end({ code: "left", final: true });
  }

  /** Returns whether it went. @param {Message} message */
  send(message) {
    return this.isLive && this.connection.send(message);
  }

  /** Sends it now, and again on each new connection, until the state shows it. @param {Message} message */
  deliver(message) {
    this.pending = message;
    this.send(message);
    this.changed();
  }

  /** @private */
  introduce() {
    // The new token stays the same until the host has answered, so that a lost answer leaves no second seat taken.
    const who = this.token
      ? { token: this.token }
      : { ...this.newcomer, new_token: keptKey(`new_token:${this.secret}`) };
    const device = keptKey("device");
    this.connection.send({ type: "join", protocol: VERSION, table: this.secret, watch: true, device, ...who });
  }

  /** @private @param {Message} message */
  receive(message) {
    if (message.type === "pong") return;
    if (message.type === "state") {
      const state = /** @type {Message & State} */ (message);
      if (state.real_cards) Object.assign(state, eveningTotals(state));
      this.take(state);
    }
    if (message.type === "error") this.refuse(/** @type {Message & Refusal} */ (message));
    this.listeners.get(message.type)?.(/** @type {never} */ (message));
    this.changed();
  }

  /** @private @param {State} state */
  take(state) {
    const before = this.state;
    const hasMovedOn = !before || roundKey(before) !== roundKey(state) || before.phase !== state.phase;
    if (hasMovedOn || (this.pending && shows(state, this.pending))) this.pending = null;
    if (this.pending && !this.isLive) this.connection.send(this.pending);
    this.state = state;
    this.isLive = true;
    this.isLost = false;
    this.deadline = state.seconds_left === null ? null : Date.now() + state.seconds_left * 1000;
    if (state.token !== this.token || !before) this.hold(state.token);
  }

  /** @private @param {Refusal} refusal */
  refuse(refusal) {
    if (refusal.code === "too_fast") return;
    if (refusal.about === this.pending?.type) this.pending = null;
    const wasGuess = refusal.code === "bad_token" && this.isGuessing;
    if (refusal.code === "bad_token" || refusal.code === "removed") this.hold("");
    if (refusal.final || refusal.about === "join") this.end(wasGuess ? null : refusal);
  }

  /** @private @param {Refusal | null} refusal */
  end(refusal) {
    this.connection.stop();
    this.state = this.pending = this.deadline = null;
    this.isLive = this.isLost = false;
    this.refusal = refusal;
    this.changed();
  }

  /** @private @param {string} token */
  hold(token) {
    for (const key of [`token:${this.secret}`, "last_token"]) {
      // A token that another tab has got since is not this one's to forget.
      if (token || recallText(key) === this.token) keep(key, token || null);
    }
    keep(`new_token:${this.secret}`, null);
    this.token = token;
    this.isGuessing = false;
  }
}

/** Whether the state shows that the message has arrived. @param {State} state @param {Message} message */
function shows(state, { player, play }) {
  // `take_back` has no play, and has arrived when there is no hand.
  return state.entering ? state.entering.hands.find(({ id }) => id === player)?.play === play : ownSeat(state)?.ready;
}

/** Returns the random key that is kept under that name, and makes it if there is none. @param {string} name */
function keptKey(name) {
  const bytes = [...crypto.getRandomValues(new Uint8Array(24))];
  if (!recallText(name)) keep(name, bytes.map((byte) => byte.toString(16).padStart(2, "0")).join(""));
  return recallText(name);
}

/** Real cards are ranked by the whole evening, as on the big screen. @param {State} state @returns {Partial<State>} */
function eveningTotals(state) {
  const totals = new Map(state.evening?.standings.map((total) => [total.id, total]));
  if (state.phase === "lobby" || !totals.size) return {};
  const inMatch = state.standings.map((score) => ({ ...score, ...totals.get(score.id) }));
  const earlier = [...totals.values()].filter(({ id }) => !inMatch.some((score) => score.id === id));
  return {
    standings: [...inMatch, ...earlier.map((total) => ({ ...total, seat: null }))],
    totals: state.seats.map(({ id }) => totals.get(id)?.points ?? 0),
  };
}
