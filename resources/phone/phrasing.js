// Names cards, seats and refusals. Sentences about rules, fouls and lessons come from the host.

import { isJoker } from "./draft.js";
import { inLanguage, knows, language, tr } from "./words.js";

/** @import { Card, NamedRow, Names, Refusal, Seat, State, Who } from "./protocol.js" */

/** @type {Record<string, string>} */
const SUITS = { s: "spades", h: "hearts", d: "diamonds", c: "clubs" };

/** @param {number} points */
export const signed = (points) => (points > 0 ? `+${points}` : points < 0 ? `−${-points}` : "0");

/** @param {Card} card */
export const rankLabel = (card) => card[0].replace("T", "10");

/** Names a card, and for a joker the one that it stands for. @param {Card} card @param {Card} [standsFor] @returns {string} */
export function cardName(card, standsFor) {
  if (!isJoker(card)) return tr("suit.card", { suit: tr(`suit.${SUITS[card[1]]}`), rank: rankLabel(card) });
  return standsFor ? tr("suit.joker_as", { card: cardName(standsFor) }) : tr("suit.joker");
}

/** Names what a row makes, such as a paired flush. @param {NamedRow} row */
export const madeName = ({ category, pairs }) =>
  tr(`category.${pairs ? ["flush_with_pair", "flush_with_two_pairs"][pairs - 1] : category}`);

/** @param {string[]} items */
export const listed = (items) => items.join(tr("how.comma"));

/** @param {Card[]} cards @param {Card[]} [standFor] */
export const cardsInWords = (cards, standFor) => listed(cards.map((card, at) => cardName(card, standFor?.[at])));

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
  if (state.entering?.clashing.includes(state.seats.indexOf(seat))) return tr("phone_seat.clashing");
  if (state.entering && seat.ready) return tr("phone_seat.ready");
  if (state.real_cards && seat.kind === "host") return tr("phone_seat.no_phone");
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
