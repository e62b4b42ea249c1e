// How to play, with the points of the rules in force.

import { el } from "./dom.js";
import { listed, rulesName } from "./phrasing.js";
import { cardRun } from "./pieces.js";
import { ROWS } from "./protocol.js";
import { tr } from "./words.js";

/** @import { State } from "./protocol.js" */

const EXAMPLES = {
  straight_flush: "9s 8s 7s 6s 5s",
  four_of_a_kind: "Qs Qh Qc Qd",
  full_house: "8s 8h 8c 3s 3d",
  flush: "Kh Th 7h 4h 2h",
  straight: "Jc Td 9s 8h 7c",
  three_of_a_kind: "6s 6h 6d",
  two_pair: "As Ad 4h 4c",
  pair: "Kc Kd",
  high_card: "Ah",
};

/** @param {State} state */
export function howToPlay(state) {
  const { rules } = state;
  const ranking = Object.entries(EXAMPLES)
    .filter(([category]) => rules.flush || category !== "flush")
    .map(([category, cards]) => el("li", {}, el("span", {}, tr(`category.${category}`)), cardRun(cards.split(" "))));
  const bonuses = ROWS.flatMap((row) => {
    const paid = Object.entries(rules.bonus?.[row] ?? {}).map(([category, n]) => `${tr(`category.${category}`)} +${n}`);
    return paid.length ? [el("li", {}, tr("how.row_bonuses", { row: tr(`row.${row}`), bonuses: listed(paid) }))] : [];
  });
  const naturals = Object.entries(rules.naturals ?? {}).map(([kind, n]) =>
    el(
      "li",
      {},
      el("span", {}, tr(`natural.${kind}`)),
      el("small", {}, tr(`natural_means.${kind}`)),
      el("b", {}, String(n)),
    ),
  );
  return [
    el("h3", {}, tr("how.set")),
    el("p", {}, tr("how.set_text")),
    el("p", {}, tr("phone.how_controls")),
    el("h3", {}, tr("how.rank")),
    el("ol.ranking", {}, ranking),
    !rules.flush && el("p", {}, tr("how.no_flush")),
    el("h3", {}, tr("how.score")),
    el("p", {}, tr(state.banker === null ? "how.score_text" : "how.score_text_banker")),
    el("h3", {}, tr("how.in_force", { name: rulesName(state) })),
    el("ul.bonuses", {}, bonuses),
    naturals.length > 0 && el("p", {}, tr("how.naturals")),
    el("ul.naturals", {}, naturals),
    el("p.note", {}, tr("phone.how_keys")),
  ];
}
