// The messages of docs/protocol.md, as far as the page reads them.

/**
 * @typedef {string} Card such as "As", or "Jk" for a joker; while a hand is set, a second copy is "As2"
 * @typedef {"front" | "middle" | "back"} Row
 * @typedef {Record<string, string>} Names by language
 * @typedef {Record<string, string>} Words a sentence of the host's, by language
 *
 * @typedef {{name: string, names?: Names, avatar: string, kind?: string}} Who
 * @typedef {Who & {id: number, place: number, points: number, rounds: number}} Total
 * @typedef {Total & {seat: number | null}} Score
 * @typedef {Who & {id: number, presence: string, seat: number | null, wait: number | null, stays?: boolean}} Person
 * @typedef {{name: Words, finished: number, ended: boolean, standings: Total[]}} Evening
 * @typedef {{from: number, to: number, amount: Words}} Transfer
 * @typedef {Evening & {winners: number[], settlement: Transfer[], worth: Words | null, note: Words | null}} EndedEvening
 *
 * @typedef {object} Seat
 * @property {number} id
 * @property {"guest" | "host" | "bot" | "open"} kind
 * @property {string} name
 * @property {Names} [names]
 * @property {string} avatar
 * @property {"here" | "reconnecting" | "left"} presence
 * @property {boolean} ready
 * @property {boolean} slow
 * @property {boolean} stood_in
 * @property {boolean} free
 * @property {number[]} votes
 *
 * @typedef {object} Rules
 * @property {string} id
 * @property {{pays: "rows" | number}} [foul]
 * @property {Card} [horse]
 * @property {{needs: string}} [sweep]
 *
 * @typedef {object} Section of How to play
 * @property {string} heading
 * @property {string[]} paragraphs
 * @property {NamedRow[]} [examples]
 * @property {{kind: string, name: string, meaning: string, points: number}[]} [naturals]
 *
 * @typedef {object} Explanation the table's rules, in one language
 * @property {Section[]} how_to_play
 * @property {string | null} deck
 * @property {string | null} foul_price
 * @property {{held: string, not_held: string} | null} horse
 * @property {Record<string, string>} payments
 * @property {Record<Row, Record<string, string>>} bonus_calls
 *
 * @typedef {{winner: number, loser: number, row: Row | null, reason: string, made: string | null, points: number}} Payment
 * @typedef {{totals: number[], payments: Payment[], banker?: number, horse?: number | null, horses?: number[]}} Result
 * @typedef {{kind: string, points: number, cards: Card[]}} Natural
 * @typedef {NamedRow & {points: number, place: number | null}} ShownRow
 * @typedef {{rows: ShownRow[], natural: Natural | null, foul: Foul | null, note: Words | null}} Shown
 *
 * @typedef {{cards: number, added_suits: number, jokers: number}} Deck
 * @typedef {{id: number, play: string, clashes: {card: Card, players: number[]}[]}} EnteredHand
 * @typedef {{hands: EnteredHand[], clashing: number[], may_enter: number[]}} Entries
 * @typedef {{round: number, scores: {id: number, points: number}[], news: Words[]}} LastRound
 *
 * @typedef {object} State
 * @property {string} token
 * @property {number} id
 * @property {number | null} seat
 * @property {"lobby" | "setting" | "entering" | "result" | "over"} phase
 * @property {number | string} match
 * @property {number} round
 * @property {number | null} rounds
 * @property {number} finished
 * @property {Card[]} hand
 * @property {string | null} played
 * @property {Natural | null} natural
 * @property {number[]} totals
 * @property {number[]} places
 * @property {Score[]} standings
 * @property {Person[]} people
 * @property {Evening | null} evening
 * @property {string | null} claim
 * @property {{id: number, name: string, cast: boolean}[]} claims
 * @property {boolean} real_cards
 * @property {Deck} deck
 * @property {number | null} banker
 * @property {Seat[]} seats
 * @property {Rules} rules
 * @property {Names} rules_names
 * @property {boolean} hints
 * @property {boolean} can_free
 * @property {{type: "stand_in" | "free", seat: number, cast: boolean}[]} ballots
 * @property {number | null} clock
 * @property {number | null} seconds_left
 * @property {Entries} [entering]
 * @property {LastRound} [last_round]
 * @property {Result} [result]
 * @property {Shown[]} [showdown]
 * @property {number[]} [played_by]
 *
 * @typedef {State & {result: Result, showdown: Shown[], played_by: number[]}} Scored
 * @typedef {State & {entering: Entries}} EnteringState
 * @typedef {{stronger: Row, weaker: Row, why: Words}} Foul
 * @typedef {{cards: Card[], category: string | null, bonus?: number, stands_for?: Card[], pairs?: number}} NamedRow
 * @typedef {{id: number, rows: NamedRow[], foul: Foul | null, note: Words | null, offers: Record<string, Card[][]>, natural?: Natural | null}} Looked
 * @typedef {{play: string, rows: NamedRow[], percentages: string[], standing: string}} Suggestion
 * @typedef {{round: number, declare: boolean, suggestions: Suggestion[], rough: boolean}} Hints
 * @typedef {{round: number, own: boolean, word: string, best: string, best_rows: NamedRow[], title: Words, why: Words}} Verdict
 * @typedef {{code: string, about?: string, final?: boolean, foul?: Foul}} Refusal
 *
 * @typedef {object} FromHost
 * @property {State} state
 * @property {Refusal} error
 * @property {{text: Record<string, Explanation>}} explained
 * @property {Looked} looked
 * @property {Hints} hints
 * @property {Verdict} verdict
 * @property {{round: number}} learning
 * @property {Who & {id: number, emote: string}} emote
 * @property {{seat: number, by: number | null}} nudge
 *
 * @typedef {{type: string} & Record<string, unknown>} Message
 */

export const VERSION = 1;
export const MAX_NAME = 32;
/** @type {Row[]} */
export const ROWS = ["front", "middle", "back"];
export const ROW_SIZES = [3, 5, 5];
export const JOKER = "Jk";
export const EMOTES = ["thumbs_up", "laugh", "wow", "cry", "think", "luck"];

/** @param {Card[][]} rows */
export const playText = (rows) => rows.map((row) => row.join(" ")).join(" | ");

/** Three rows, or one for a declared natural. @param {string} play */
export const playRows = (play) => play.split("|").map((row) => row.trim().split(/\s+/));

/** Thirteen cards, laid out as rows. @param {Card[]} cards */
export const asRows = (cards) => [cards.slice(0, 3), cards.slice(3, 8), cards.slice(8)];

/** Who played each seat of the result. A seat may have changed hands since. @param {Scored} state */
export const playersOf = (state) => state.played_by.map((line) => state.standings[line]);

/** The seat in which this phone's player played the result's round, or null. @param {Scored} state */
export function seatPlayed(state) {
  const seat = playersOf(state).findIndex(({ id }) => id === state.id);
  return seat < 0 ? null : seat;
}

/** Somebody who is at the table now. @param {State} state @param {number} id */
export const personOf = (state, id) => state.people.find((person) => person.id === id);

/** This phone's seat, or null while it sits out. @param {State} state */
export const ownSeat = (state) => (state.seat === null ? null : state.seats[state.seat]);

/** Whether there are too many seats to show every hand whole. @param {State} state */
export const isBigTable = (state) => state.seats.length > 4;

/** Differs for every hand that a table deals. @param {State} state */
export const roundKey = (state) => `${state.match}/${state.round}`;
