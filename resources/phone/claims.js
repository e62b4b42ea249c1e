// The table's question whether a newcomer is somebody whom it already knows.

import { el } from "./dom.js";
import { button } from "./pieces.js";
import { tr } from "./words.js";

/** @import { Game } from "./game.js" */
/** @import { State } from "./protocol.js" */

/** Puts the first open question to this phone, or says that one is being asked about it. @param {Game} game @param {State} state */
export function claimNote(game, { claim, claims }) {
  const asked = claims.find(({ cast }) => !cast);
  if (!asked)
    return claim ? el("p.turn-note", { "data-key": "claim" }, tr("phone.being_asked", { name: claim })) : null;
  /** @param {boolean} yes */
  const answer = (yes) => () => game.say("same", { id: asked.id, yes });
  return el(
    "div.claim",
    { "data-key": `claim ${asked.id}`, "data-wary": true },
    el("p", { role: "alert" }, tr("phone.is_it", { name: asked.name })),
    button("no", answer(false), {}, tr("phone.somebody_else")),
    button("yes", answer(true), {}, tr("phone.same_person")),
  );
}
