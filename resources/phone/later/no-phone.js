// The list of those who play real cards with no phone, at a table that has no host at a screen to keep it.

import { el } from "../dom.js";
import { avatar, button, nameTag } from "../pieces.js";
import { MAX_NAME } from "../protocol.js";
import { tr } from "../words.js";

/** @import { Game } from "../game.js" */
/** @import { State } from "../protocol.js" */

/** @param {Game} game @param {State} state */
export function peopleWithNoPhone(game, state) {
  const lines = state.people
    .filter(({ kind }) => kind === "host")
    .map((person) => {
      const leave = () => game.say("remove_person", { player: person.id });
      const gone = button("gone", leave, { "data-wary": true }, tr("phone_entry.has_gone"));
      return el("li.no-phone", { "data-key": person.id }, avatar(person), el("span.about", {}, nameTag(person)), gone);
    });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const field = /** @type {HTMLInputElement} */ (/** @type {HTMLFormElement} */ (event.target).elements[0]);
    if (field.value.trim() && game.say("add_person", { name: field.value })) field.value = "";
  };
  const label = tr("phone_entry.their_name");
  const field = el("input", { maxlength: MAX_NAME, enterkeyhint: "done", placeholder: label, "aria-label": label });
  return [
    el("p", {}, tr("phone_entry.no_phone_note")),
    el("form.no-phone", { onsubmit }, field, el("button.primary", { type: "submit" }, tr("evening.add"))),
    el("ul.list", {}, lines),
  ];
}
