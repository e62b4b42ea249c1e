// Everybody's points in the match and in the evening, whether they play, sit out or have left.

import { classes, el } from "./dom.js";
import { markedAvatar } from "./header.js";
import { seatStatus, signed } from "./phrasing.js";
import { avatar, nameTag, points } from "./pieces.js";
import { personOf } from "./protocol.js";
import { benchStatus } from "./turns.js";
import { seatButtons } from "./waiting.js";
import { tr } from "./words.js";

/** @import { Game } from "./game.js" */
/** @import { Score, State } from "./protocol.js" */

/** Those who have played come first, by place. @param {State} state @returns {Score[]} */
export function everybody({ standings, people, evening }) {
  const ranked = standings.filter(({ rounds }) => rounds).sort((one, other) => one.place - other.place);
  const others = [...people, ...(evening?.standings ?? []).map((score) => ({ ...score, seat: null }))];
  const lines = [...ranked, ...others.map((one) => ({ ...one, place: 0, points: 0, rounds: 0 }))];
  return lines.filter(({ id }, at) => lines.findIndex((line) => line.id === id) === at);
}

/** @param {Game} game @param {State} state */
export function standings(game, state) {
  const { evening } = state;
  const isOver = state.phase === "over";
  // In an evening's first match, and with real cards, its totals would say the same again.
  const totals = evening && !state.real_cards && evening.finished > state.finished ? evening.standings : null;
  const lines = everybody(state).map((score) => {
    const { seat, id } = score;
    const status = statusOf(state, score);
    const total = totals?.find((line) => line.id === id)?.points ?? 0;
    return el(
      "li.seat-line",
      { "data-key": id, class: classes({ own: id === state.id }) },
      el("b.place", {}, String(score.place || "")),
      seat === null ? avatar(score) : markedAvatar(state, seat),
      el("span.about", {}, nameTag(score), status && el("small", {}, status)),
      isOver && seat !== null && seatButtons(game, state, seat),
      points(score.points),
      totals && el("b.tonight", {}, el("span.unseen", {}, tr("phone.evening")), signed(total)),
    );
  });
  const columns = ["phone.in_match", "phone.evening"].map((name) => el("span", {}, tr(name)));
  const head = totals && el("li.heads", { "aria-hidden": true }, columns);
  return el("ul.list.standings", { "aria-label": tr("phone.standings") }, head, lines);
}

/** @param {State} state @param {Score} score */
function statusOf(state, { seat, id, names }) {
  const person = personOf(state, id);
  if (seat !== null) return state.phase === "over" && seatStatus(state, state.seats[seat]);
  // Only a bot has names, and one that has made room for a guest has not walked out.
  if (!person) return !names && tr("phone_seat.left");
  return state.phase !== "over" && benchStatus(state, person);
}
