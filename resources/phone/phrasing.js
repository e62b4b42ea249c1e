// Names cards, seats and refusals. Sentences about rules, fouls and lessons come from the host.

import { inLanguage, knows, language, tr } from "./words.js";

/** @import { Card, Names, Refusal, Seat, State, Who } from "./protocol.js" */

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

/** @param {Who} seat */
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

/** @param {Refusal} refusal */
export function refusalText({ code, foul }) {
  if (foul) return inLanguage(foul.why);
  return knows(`phone_refusal.${code}`) ? tr(`phone_refusal.${code}`) : tr("phone_refusal.other", { code });
}
