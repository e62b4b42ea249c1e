// How to play: the host's account of the rules in force, and then the page's own controls.

import { el } from "./dom.js";
import { explanation } from "./explained.js";
import { madeName, rulesName, signed } from "./phrasing.js";
import { rowRun } from "./pieces.js";
import { tr } from "./words.js";

/** @import { Section, State } from "./protocol.js" */

/** @param {State} state */
export function howToPlay(state) {
  const sections = explanation()?.how_to_play;
  if (!sections) return [el("p", {}, tr("phone.connecting"))];
  const [setting, ...rest] = sections.map(section);
  return [
    el("p.note", {}, tr("how.in_force", { name: rulesName(state) })),
    ...setting,
    el("p", {}, tr("phone.how_controls")),
    ...rest.flat(),
    el("p.note", {}, tr("phone.how_keys")),
  ];
}

/** Says what is in the deck, unless it is the usual 52 cards. */
export function deckNote() {
  const deck = explanation()?.deck;
  return deck ? el("p.note.deck", {}, deck) : null;
}

/** @param {Section} given */
function section({ heading, paragraphs, examples, naturals }) {
  const ranked = examples?.map((row) => el("li", {}, el("span", {}, madeName(row)), rowRun(row)));
  const priced = naturals?.map(({ name, meaning, points }) =>
    el("li", {}, el("span", {}, name), el("small", {}, meaning), el("b", {}, signed(points))),
  );
  return [
    el("h3", {}, heading),
    ranked && el("ol.ranking", {}, ranked),
    ...paragraphs.map((text) => el("p", {}, text)),
    priced && el("ul.naturals", {}, priced),
  ];
}
