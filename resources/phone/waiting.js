// Who the table is waiting for, and what can be done about it.

import { classes, el } from "./dom.js";
import { markedAvatar, seatOrder } from "./header.js";
import { seatStatus } from "./phrasing.js";
import { button, nameTag } from "./pieces.js";
import { tr } from "./words.js";

/** @import { Game } from "./game.js" */
/** @import { Seat, State } from "./protocol.js" */

/** @param {Game} game @param {State} state */
export function waitingList(game, state) {
  const awaited = seatOrder(state).filter((place) => place !== state.seat && isAwaited(state, state.seats[place]));
  const lines = awaited.map((place) => seatLine(state, place, ...seatButtons(game, state, place)));
  return el("ul.waiting", { "aria-label": tr("phone.waiting_for") }, lines);
}

/** The result of real cards waits only for phones that are on. @param {State} state @param {Seat} seat */
const isAwaited = ({ real_cards }, { ready, kind, presence }) =>
  !ready && (!real_cards || (kind === "guest" && presence === "here"));

/** @param {State} state @param {number} place @param {...HTMLElement} buttons */
export function seatLine(state, place, ...buttons) {
  const seat = state.seats[place];
  const status = place === state.seat && state.phase === "lobby" ? tr("phone.you") : seatStatus(state, seat);
  const about = el("span.about", {}, nameTag(seat), el("small", {}, status));
  const hasVote = state.ballots.some((ballot) => ballot.seat === place);
  const look = classes({ [seat.kind]: true, voting: hasVote, away: seat.presence !== "here" });
  return el("li.seat-line", { "data-key": place, class: look }, markedAvatar(state, place), about, buttons);
}

/** A nudge, and the votes that the host offers. @param {Game} game @param {State} state @param {number} place */
export function seatButtons(game, state, place) {
  const seat = state.seats[place];
  if (place === state.seat || seat.kind === "bot") return [];
  const votes = state.ballots
    .filter((ballot) => ballot.seat === place)
    .map(({ type, cast }) => {
      const label =
        type === "free" ? "phone.free" : `phone.stand_in_${state.phase === "setting" ? "setting" : "result"}`;
      const vote = () => game.say(type, { seat: place, round: state.round });
      return button(type, vote, { off: cast }, tr(cast ? "phone.voted" : label));
    });
  const canNudge =
    isAwaited(state, seat) && seat.presence === "here" && state.phase !== "lobby" && state.phase !== "over";
  return canNudge
    ? [button("nudge", () => game.say("nudge", { seat: place }), {}, tr("phone.nudge")), ...votes]
    : votes;
}
