// Who the table is waiting for, and what can be done about it.

import { el } from "./dom.js";
import { markedAvatar, seatOrder } from "./header.js";
import { seatStatus } from "./phrasing.js";
import { button, nameTag } from "./pieces.js";
import { tr } from "./words.js";

/** @import { Game } from "./game.js" */
/** @import { State } from "./protocol.js" */

/** @param {Game} game @param {State} state */
export function waitingList(game, state) {
  const awaited = seatOrder(state).filter((place) => place !== state.seat && !state.seats[place].ready);
  const lines = awaited.map((place) => seatLine(state, place, ...seatButtons(game, state, place)));
  return el("ul.waiting", { "aria-label": tr("phone.waiting_for") }, lines);
}

/** @param {State} state @param {number} place @param {...HTMLElement} buttons */
export function seatLine(state, place, ...buttons) {
  const seat = state.seats[place];
  const status = place === state.seat && state.phase === "lobby" ? tr("phone.you") : seatStatus(state, seat);
  const about = el("span.about", {}, nameTag(seat), el("small", {}, status));
  return el("li.seat-line", { "data-key": place, class: seat.kind }, markedAvatar(state, place), about, buttons);
}

/** Only those that the host would take. @param {Game} game @param {State} state @param {number} place */
export function seatButtons(game, state, place) {
  const seat = state.seats[place];
  if (place === state.seat || seat.kind === "bot") return [];
  const isAwaited = !seat.ready && (state.phase === "setting" || state.phase === "result");
  /** @param {string} type @param {string} label */
  const vote = (type, label) => {
    const off = seat.votes.includes(state.seat);
    return button(
      type,
      () => game.say(type, { seat: place, round: state.round }),
      { off },
      tr(off ? "phone.voted" : label),
    );
  };
  const buttons = [];
  if (isAwaited && seat.presence === "here") {
    buttons.push(button("nudge", () => game.say("nudge", { seat: place }), {}, tr("phone.nudge")));
  }
  if (isAwaited && seat.slow && state.seats[state.seat].ready)
    buttons.push(vote("stand_in", `phone.stand_in_${state.phase}`));
  if (state.can_free && seat.kind === "guest" && seat.presence !== "here" && !seat.free && state.phase !== "setting") {
    buttons.push(vote("free", "phone.free"));
  }
  return buttons;
}
