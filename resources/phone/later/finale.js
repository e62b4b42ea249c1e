// The winner at the end of a match.

import { claimNote } from "../claims.js";
import { el } from "../dom.js";
import { topBar } from "../header.js";
import { seatName } from "../phrasing.js";
import { avatar, button, feeling, icon, primaryButton } from "../pieces.js";
import { ownSeat } from "../protocol.js";
import { standings } from "../standings.js";
import { tr } from "../words.js";

/** @import { Game } from "../game.js" */
/** @import { State, Who } from "../protocol.js" */

const CONFETTI = 28;

/** @param {Game} game @param {State} state */
export function finaleScreen(game, state) {
  const winners = state.standings.filter(({ place, rounds }) => place === 1 && rounds > 0);
  const hasWon = winners.some(({ id }) => id === state.id);
  const own = state.standings.find(({ id, rounds }) => id === state.id && rounds > 0);
  const remark = own && tr(hasWon ? "phone.well_played" : `phone.place_${Math.min(own.place, 5)}`, { n: own.place });
  return el(
    "div.screen.finale",
    { "data-key": `finale ${state.match}` },
    topBar(game, state),
    crowned(winners, remark),
    standings(game, state),
    claimNote(game, state),
    el(
      "footer",
      {},
      button("leave", () => game.open("leave"), {}, tr("phone.leave")),
      againButton(game, state),
    ),
    hasWon && confetti(),
  );
}

/** Shows who has won. With nobody, the match was ended before its first result. @param {Who[]} winners */
export function crowned(winners, remark = "") {
  const names = winners.map(seatName).join(tr("finale.and"));
  const faces = winners.map((winner) => feeling(avatar(winner), 1));
  return el(
    "div.hero",
    { role: "status" },
    winners.length > 0 && [icon("crown"), el("div.winners", {}, faces)],
    el("h2", {}, winners.length ? tr("finale.wins", { names, n: winners.length }) : tr("phone.ended")),
    remark && el("p", {}, remark),
  );
}

/** @param {Game} game @param {State} state */
export function againButton({ session }, state) {
  const isWaiting = ownSeat(state)?.ready || session.pending !== null;
  const label = tr(isWaiting ? "phone.waiting" : "finale.again");
  return primaryButton(label, () => session.deliver({ type: "again" }), isWaiting);
}

export function confetti() {
  // Scattered by number, not by chance, so that drawing the screen again does not move it.
  const pieces = Array.from({ length: CONFETTI }, (_, n) =>
    el("i", {
      style: `left: ${(n * 37) % 100}%; animation-delay: ${(n * 173) % 1900}ms; --turn: ${((n * 131) % 900) - 450}deg`,
    }),
  );
  return el("div.confetti", { "aria-hidden": true }, pieces);
}
