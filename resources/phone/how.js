// How to play: the host's account of the rules in force, and then the page's own controls.

import { el } from "./dom.js";
import { explanation } from "./explained.js";
import { rulesName, signed } from "./phrasing.js";
import { cardRun } from "./pieces.js";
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

/** @param {Section} given */
function section({ heading, paragraphs, examples, naturals }) {
  const ranked = examples?.map(({ category, cards }) =>
    el("li", {}, el("span", {}, tr(`category.${category}`)), cardRun(cards)),
  );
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
