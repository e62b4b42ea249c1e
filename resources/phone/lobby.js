// The seats, until the match starts.

import { el } from "./dom.js";
import { topBar } from "./header.js";
import { deckNote } from "./how.js";
import { button, cardRun, icon } from "./pieces.js";
import { seatButtons, seatLine } from "./waiting.js";
import { tr } from "./words.js";

/** @import { Game } from "./game.js" */
/** @import { State } from "./protocol.js" */

const SAMPLE = ["Ts", "Jh", "Qc", "Kd", "As"];

/** @param {Game} game @param {State} state */
export function lobbyScreen(game, state) {
  const n = state.seats.filter((seat) => seat.kind === "open").length;
  const terms = [
    state.rounds ? tr("phone.rounds", { n: state.rounds }) : tr("phone.endless"),
    tr(state.hints ? "phone.hints_on" : "phone.hints_off"),
    ...(state.clock ? [tr("phone.clock", { n: state.clock })] : []),
  ];
  const lines = state.seats.map((_, place) => seatLine(state, place, ...seatButtons(game, state, place)));
  return el(
    "div.screen.lobby",
    { "data-key": "lobby" },
    topBar(game, state),
    el(
      "div.hero",
      {},
      el("div.fan", { "aria-hidden": true }, cardRun(SAMPLE)),
      el("h2", { role: "status" }, n ? tr("phone.waiting_for_guests", { n }) : tr("phone.waiting_for_host")),
      el("p", {}, terms.join(" · ")),
      deckNote(),
    ),
    el("ul.list", { "aria-label": tr("phone.players") }, lines, state.can_free && startLine(game, state)),
    el(
      "footer",
      {},
      button("how", () => game.open("how"), {}, icon("help"), tr("action.how_to_play")),
      button("rename", () => game.open("leave"), {}, tr("player.title")),
    ),
  );
}

/** With no host at a screen, the guests themselves decide not to wait. @param {Game} game @param {State} state */
function startLine({ session }, state) {
  const off = state.seats[state.seat].ready || session.pending !== null;
  const start = () => session.deliver({ type: "again" });
  return el(
    "li.start",
    { "data-key": "start" },
    button("start", start, { off }, tr(off ? "phone.waiting" : "phone.start_now")),
  );
}
