// Puts the host's codes into words.

import { knows, language, tr } from "./words.js";

/** @import { Card, Foul, Names, Payment, Refusal, Rules, Seat, State, Verdict } from "./protocol.js" */

/** @type {Record<string, string>} */
const SUITS = { s: "spades", h: "hearts", d: "diamonds", c: "clubs" };

/** @param {number} points */
export const signed = (points) => (points > 0 ? `+${points}` : points < 0 ? `−${-points}` : "0");

/** @param {Card} card */
export const rankLabel = (card) => card[0].replace("T", "10");

/** @param {Card} card */
export const cardName = (card) => tr("suit.card", { suit: tr(`suit.${SUITS[card[1]]}`), rank: rankLabel(card) });

/** @param {string[]} items */
export const listed = (items) => items.join(tr("how.comma"));

/** @param {Card[]} cards */
export const cardsInWords = (cards) => listed(cards.map(cardName));

/** @param {Names | undefined} names */
const nameIn = (names) => names?.[language] ?? (language === "en" ? undefined : (names?.zh_TW ?? names?.zh_CN));

/** @param {Seat} seat */
export const seatName = (seat) => (seat.kind === "open" ? tr("phone.open_seat") : (nameIn(seat.names) ?? seat.name));

/** @param {State} state */
export const rulesName = (state) => nameIn(state.rules_names) ?? state.rules_names.en ?? state.rules.id;

/** @param {State} state */
export const roundTitle = ({ round, rounds }) =>
  rounds ? tr("table.round_of", { n: round, rounds }) : tr("table.round", { n: round });

/** What a seat is doing; empty where there is nothing to say. @param {State} state @param {Seat} seat */
export function seatStatus(state, seat) {
  if (seat.kind === "open") return "";
  if (seat.free && seat.kind !== "bot") return tr("phone_seat.free");
  if (seat.presence !== "here") return tr(`phone_seat.${seat.presence}`);
  if (state.phase === "lobby" && seat.kind === "guest") return seat.ready ? tr("phone_seat.start") : "";
  if (state.phase === "lobby") return tr(`phone_seat.${seat.kind}`);
  if (state.phase === "over") return seat.ready && seat.kind !== "bot" ? tr("phone_seat.again") : "";
  return tr(seat.ready ? "phone_seat.ready" : `phone_seat.${state.phase}`);
}

/** @param {string} group @param {string | null} code */
export const inSentence = (group, code) => (code ? tr(`${group}.${code}`).toLowerCase() : "");

/** @param {Foul} foul */
export function foulReason(foul) {
  const rows = { stronger: inSentence("row", foul.stronger), weaker: inSentence("row", foul.weaker) };
  const [high, low] = [foul.high, foul.low].map((made) => inSentence("category", made));
  return foul.ranks
    ? tr("foul.by_rank", { ...rows, category: high, high: foul.ranks[0], low: foul.ranks[1] })
    : tr("foul.by_category", { ...rows, high, low });
}

/** @param {"rows" | number} pays */
export const foulPrice = (pays) => (pays === "rows" ? tr("foul.pays_rows") : tr("foul.pays_points", { n: pays }));

/** @param {Payment} paid @param {Rules} rules */
export function reasonName(paid, rules) {
  if (paid.reason === "natural") return tr(`natural.${paid.made}`);
  return tr(
    paid.reason === "sweep" && rules.sweep?.needs === "majority" ? "showdown.majority" : `showdown.${paid.reason}`,
  );
}

/** @param {Refusal} refusal */
export function refusalText({ code, foul }) {
  if (foul) return foulReason(foul);
  return knows(`phone_refusal.${code}`) ? tr(`phone_refusal.${code}`) : tr("phone_refusal.other", { code });
}

/** Only what is certain is called 100% or 0%. @param {number} chance */
export function percent(chance) {
  if (chance >= 0.995 && chance < 1) return ">99%";
  return chance > 0 && chance <= 0.005 ? "<1%" : `${Math.round(chance * 100)}%`;
}

/** What the best setting gains, and what it gives up for that. @param {Verdict} verdict */
export function lessonText({ lesson, trade }) {
  const slight = lesson.kind === "sweep" ? "slight_sweep" : "slight";
  const gain = tr(`lesson.${lesson.slight ? slight : lesson.kind}`, {
    row: inSentence("row", lesson.row),
    category: inSentence("category", lesson.category),
    chance: percent(lesson.chance),
    instead: percent(lesson.instead_of),
  });
  if (!trade) return gain;
  const chances = { chance: percent(trade.chance), instead: percent(trade.instead_of) };
  return tr("lesson.trade", { gain, row: inSentence("row", trade.row), ...chances });
}
