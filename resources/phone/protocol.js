// The messages of docs/protocol.md, as far as the page reads them.

/**
 * @typedef {string} Card such as "As"; while a hand is set, a second copy is "As2"
 * @typedef {"front" | "middle" | "back"} Row
 * @typedef {Record<string, string>} Names by language
 *
 * @typedef {object} Seat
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
 * @property {boolean} flush
 * @property {{pays: "rows" | number}} [foul]
 * @property {Card} [horse]
 * @property {{needs: string}} [sweep]
 * @property {Partial<Record<Row, Record<string, number>>>} [bonus]
 * @property {Record<string, number>} [naturals]
 *
 * @typedef {{winner: number, loser: number, row: Row | null, reason: string, made: string | null, points: number}} Payment
 * @typedef {{totals: number[], payments: Payment[], horse?: number | null}} Result
 * @typedef {{kind: string, points: number, cards: Card[]}} Natural
 * @typedef {{cards: Card[], category: string, points: number}} ShownRow
 * @typedef {{rows: ShownRow[], natural: Natural | null, foul: Foul | null}} Shown
 *
 * @typedef {object} State
 * @property {string} token
 * @property {number} seat
 * @property {"lobby" | "setting" | "result" | "over"} phase
 * @property {number | string} match
 * @property {number} round
 * @property {number | null} rounds
 * @property {Card[]} hand
 * @property {string | null} played
 * @property {Natural | null} natural
 * @property {number[]} totals
 * @property {number[]} places
 * @property {number | null} banker
 * @property {Seat[]} seats
 * @property {Rules} rules
 * @property {Names} rules_names
 * @property {boolean} hints
 * @property {boolean} can_free
 * @property {{type: "stand_in" | "free", seat: number, cast: boolean}[]} ballots
 * @property {number | null} clock
 * @property {number | null} seconds_left
 * @property {Result} [result]
 * @property {Shown[]} [showdown]
 *
 * @typedef {State & {result: Result, showdown: Shown[]}} Scored
 * @typedef {{stronger: Row, weaker: Row, high: string, low: string, ranks: string[] | null}} Foul
 * @typedef {{cards: Card[], category: string | null, bonus?: number}} NamedRow
 * @typedef {{id: number, rows: NamedRow[], foul: Foul | null, offers: Record<string, Card[][]>}} Looked
 * @typedef {{play: string, expected: number, chances: number[], standing: string}} Suggestion
 * @typedef {{round: number, declare: boolean, suggestions: Suggestion[], rough: boolean}} Hints
 * @typedef {{row: Row | null, chance: number, instead_of: number}} Trade
 * @typedef {Trade & {kind: string, category: string | null, slight: boolean}} Lesson
 * @typedef {{loss: number, word: string, best: string, lesson: Lesson, trade: Trade | null}} Review
 * @typedef {Review & {round: number, own: boolean}} Verdict
 * @typedef {{code: string, about?: string, final?: boolean, foul?: Foul}} Refusal
 *
 * @typedef {object} FromHost
 * @property {State} state
 * @property {Refusal} error
 * @property {Looked} looked
 * @property {Hints} hints
 * @property {Verdict} verdict
 * @property {{round: number}} learning
 * @property {{seat: number, emote: string}} emote
 * @property {{seat: number, by: number | null}} nudge
 *
 * @typedef {{type: string} & Record<string, unknown>} Message
 */

export const VERSION = 1;
export const MAX_NAME = 32;
/** @type {Row[]} */
export const ROWS = ["front", "middle", "back"];
export const ROW_SIZES = [3, 5, 5];
export const EMOTES = ["thumbs_up", "laugh", "wow", "cry", "think", "luck"];

/** @param {Card[][]} rows */
export const playText = (rows) => rows.map((row) => row.join(" ")).join(" | ");

/** Three rows, or one for a declared natural. @param {string} play */
export const playRows = (play) => play.split("|").map((row) => row.trim().split(/\s+/));

/** Thirteen cards, laid out as rows. @param {Card[]} cards */
export const asRows = (cards) => [cards.slice(0, 3), cards.slice(3, 8), cards.slice(8)];

/** Differs for every hand that a table deals. @param {State} state */
export const roundKey = (state) => `${state.match}/${state.round}`;
