// The standings, and the winner at the end of a match.

import { classes, el } from "./dom.js";
import { markedAvatar, topBar } from "./header.js";
import { seatName, seatStatus } from "./phrasing.js";
import { avatar, button, feeling, icon, nameTag, points, primaryButton } from "./pieces.js";
import { seatButtons } from "./waiting.js";
import { tr } from "./words.js";

/** @import { Game } from "./game.js" */
/** @import { State } from "./protocol.js" */

const CONFETTI = 28;

/** @param {Game} game @param {State} state */
export function finaleScreen(game, state) {
  const { session } = game;
  const winners = state.result ? state.seats.filter((_, place) => state.places[place] === 1) : [];
  const names = winners.map(seatName).join(tr("finale.and"));
  const hasWon = winners.includes(state.seats[state.seat]);
  const title = winners.length ? tr("finale.wins", { names, n: winners.length }) : tr("phone.ended");
  const isWaiting = state.seats[state.seat].ready || session.pending !== null;
  const own = tr(hasWon ? "phone.well_played" : `phone.place_${state.places[state.seat]}`);
  return el(
    "div.screen.finale",
    { "data-key": `finale ${state.match}` },
    topBar(game, state),
    el(
      "div.hero",
      { role: "status" },
      winners.length > 0 && [
        icon("crown"),
        el(
          "div.winners",
          {},
          winners.map((seat) => feeling(avatar(seat), 1)),
        ),
      ],
      el("h2", {}, title),
      winners.length > 0 && el("p", {}, own),
    ),
    standings(game, state),
    el(
      "footer",
      {},
      button("leave", () => game.open("leave"), {}, tr("phone.leave")),
      primaryButton(
        tr(isWaiting ? "phone.waiting" : "finale.again"),
        () => session.deliver({ type: "again" }),
        isWaiting,
      ),
    ),
    hasWon && confetti(),
  );
}

/** @param {Game} game @param {State} state */
export function standings(game, state) {
  const order = [...state.seats.keys()].sort((one, other) => state.places[one] - state.places[other]);
  const lines = order.map((place) => {
    const seat = state.seats[place];
    const isOver = state.phase === "over";
    return el(
      "li.seat-line",
      { "data-key": place, class: classes({ own: place === state.seat }) },
      el("b.place", {}, String(state.places[place])),
      markedAvatar(state, place),
      el("span.about", {}, nameTag(seat), isOver && el("small", {}, seatStatus(state, seat))),
      isOver && seatButtons(game, state, place),
      points(state.totals[place]),
    );
  });
  return el("ul.list.standings", { "aria-label": tr("phone.standings") }, lines);
}

function confetti() {
  // Scattered by number, not by chance, so that drawing the screen again does not move it.
  const pieces = Array.from({ length: CONFETTI }, (_, n) =>
    el("i", {
      style: `left: ${(n * 37) % 100}%; animation-delay: ${(n * 173) % 1900}ms; --turn: ${((n * 131) % 900) - 450}deg`,
    }),
  );
  return el("div.confetti", { "aria-hidden": true }, pieces);
}
