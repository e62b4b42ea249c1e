// The keys on which 13 real cards are tapped in, under the three rows that they fill.

import { classes, el } from "../dom.js";
import { cardName, cardsInWords, rankLabel } from "../phrasing.js";
import { button, icon, suitSign } from "../pieces.js";
import { JOKER, ROW_SIZES, ROWS } from "../protocol.js";
import { tr } from "../words.js";
import { copiesIn, RANKS, SUITS } from "./pad.js";

/** @import { Card } from "../protocol.js" */
/** @import { Entering } from "./entering.js" */
/** @import { Pad } from "./pad.js" */

/** The hand so far. A tap on a row has the next cards go there. @param {Entering} entering @param {Pad} pad */
export function filling(entering, pad) {
  const rows = pad.rows.map((cards, row) => {
    const name = tr(`row.${ROWS[row]}`);
    const places = Array.from({ length: ROW_SIZES[row] }, (_, at) =>
      cards[at]
        ? el("span.mini", { "data-key": `${at} ${cards[at]}`, class: `suit-${cards[at][1]}` }, index(cards[at]))
        : el("span.mini.gap", { "data-key": at, class: classes({ next: row === pad.aim && at === cards.length }) }),
    );
    const told = { "aria-label": `${name} ${cardsInWords(cards)}`, "aria-pressed": row === pad.aim };
    const aim = () => entering.edit(() => pad.aimAt(row));
    return button(ROWS[row], aim, told, el("b", {}, name), el("span.minis", {}, places));
  });
  return el("div.filling", {}, rows);
}

/** Each suit takes two lines of seven, so that every key is wide enough for a thumb. @param {Entering} entering @param {Pad} pad */
export function cardKeys(entering, pad) {
  /** @param {Card} card */
  const key = (card) => {
    const n = pad.count(card);
    const told = { "aria-label": n > 1 ? `${cardName(card)} ×${n}` : cardName(card), "aria-pressed": n > 0 };
    const copies = copiesIn(pad.deck, card);
    const dots = Array.from({ length: copies }, (_, at) => el("i", { class: classes({ taken: at < n }) }));
    const look = { class: `key suit-${card[1]}`, "data-wary": true };
    const press = () => entering.edit(() => pad.press(card));
    return button(card, press, { ...look, ...told }, index(card), copies > 1 && el("span.copies", {}, dots));
  };
  const erase = { class: "key erase", "aria-label": tr("phone_entry.erase"), off: !pad.taps.length };
  const spares = [
    null,
    null,
    pad.deck.jokers > 0 && key(JOKER),
    button("erase", () => entering.edit(() => pad.removeLast()), erase, icon("undo")),
  ];
  const suits = SUITS.map((suit, at) => {
    const keys = RANKS.map((rank) => key(rank + suit));
    return el("div.suit", {}, keys, spares[at]);
  });
  return el("div.keys", {}, suits);
}

/** @param {Card} card */
const index = (card) =>
  card === JOKER ? [icon("joker")] : [el("b", {}, rankLabel(card)), el("span", {}, suitSign(card))];
