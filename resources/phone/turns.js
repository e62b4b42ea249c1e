// Says when somebody who sits out plays next, and when somebody who plays will sit out.

import { el } from "./dom.js";
import { personOf, seatPlayed } from "./protocol.js";
import { tr } from "./words.js";

/** @import { Person, Scored, State } from "./protocol.js" */

/** How many rounds until they play, or null if that is not known or the match ends first. @param {State} state @param {Person} person */
function roundsToWait({ phase, round, rounds }, { wait }) {
  return phase === "over" || wait === null || (rounds !== null && round + wait > rounds) ? null : wait;
}

/** A word for a list about somebody with no seat. @param {State} state @param {Person} person */
export function benchStatus(state, person) {
  if (person.presence !== "here") return tr(`phone_seat.${person.presence}`);
  const n = roundsToWait(state, person);
  if (n === null) return tr("phone_turn.watching");
  return state.phase === "lobby" ? tr("phone_turn.from", { n: n + 1 }) : tr("phone_turn.waits", { n });
}

/** What this phone's player is told of their turn. It is empty for one who simply goes on playing. @param {State} state */
export function ownTurn(state) {
  const person = personOf(state, state.id);
  if (!person || state.phase === "over") return "";
  if (state.seat !== null) {
    if (state.phase === "result" && seatPlayed(/** @type {Scored} */ (state)) === null && person.stays !== false) {
      return tr("phone_turn.you_wait", { n: 1 });
    }
    const isLeaving = person.stays === false && state.phase !== "lobby" && state.round !== state.rounds;
    return isLeaving ? tr("phone_turn.you_sit_out") : "";
  }
  const n = roundsToWait(state, person);
  if (n === null) return tr(person.wait === null ? "phone_turn.you_watch" : "phone_turn.after_this_match");
  return state.phase === "lobby" ? tr("phone_turn.you_start", { n: n + 1 }) : tr("phone_turn.you_wait", { n });
}

/** @param {State} state */
export function turnNote(state) {
  const text = ownTurn(state);
  return text ? el("p.turn-note", { role: "status" }, text) : null;
}
