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
  const winners = state.result ? state.standings.filter(({ place, rounds }) => place === 1 && rounds > 0) : [];
  const names = winners.map(seatName).join(tr("finale.and"));
  const hasWon = winners.some(({ seat }) => seat === state.seat);
  const title = winners.length ? tr("finale.wins", { names, n: winners.length }) : tr("phone.ended");
  const isWaiting = state.seats[state.seat].ready || session.pending !== null;
  const own = state.standings.find(({ seat, rounds }) => seat === state.seat && rounds > 0);
  const remark = own && tr(hasWon ? "phone.well_played" : `phone.place_${Math.min(own.place, 5)}`, { n: own.place });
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
      winners.length > 0 && remark && el("p", {}, remark),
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

/** Lists everybody who has played in the match or has a seat. @param {Game} game @param {State} state */
export function standings(game, state) {
  const isOver = state.phase === "over";
  const newcomers = state.seats
    .map((one, seat) => ({ ...one, seat, place: 0, points: 0, rounds: 0 }))
    .filter(({ kind, seat }) => kind !== "open" && !state.standings.some((score) => score.seat === seat));
  const scores = [...[...state.standings].sort((one, other) => one.place - other.place), ...newcomers];
  const lines = scores.map((score, line) => {
    const { seat } = score;
    const status = seat === null ? tr("phone_seat.left") : isOver && seatStatus(state, state.seats[seat]);
    return el(
      "li.seat-line",
      { "data-key": seat ?? `gone ${line}`, class: classes({ own: seat === state.seat }) },
      el("b.place", {}, String(score.place || "")),
      seat === null ? avatar(score) : markedAvatar(state, seat),
      el("span.about", {}, nameTag(score), status && el("small", {}, status)),
      isOver && seat !== null && seatButtons(game, state, seat),
      points(score.points),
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
