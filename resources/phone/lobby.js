// The seats, until the match starts.

import { claimNote } from "./claims.js";
import { classes, el } from "./dom.js";
import { topBar } from "./header.js";
import { deckNote } from "./how.js";
import { avatar, button, cardRun, icon, nameTag } from "./pieces.js";
import { ownSeat } from "./protocol.js";
import { benchStatus, turnNote } from "./turns.js";
import { seatButtons, seatLine } from "./waiting.js";
import { tr } from "./words.js";

/** @import { Game } from "./game.js" */
/** @import { State } from "./protocol.js" */

const SAMPLE = ["Ts", "Jh", "Qc", "Kd", "As"];

/** @param {Game} game @param {State} state */
export function lobbyScreen(game, state) {
  const n = state.seats.filter((seat) => seat.kind === "open").length;
  const terms = state.real_cards
    ? [tr("phone_entry.lobby")]
    : [
        state.rounds ? tr("phone.rounds", { n: state.rounds }) : tr("phone.endless"),
        tr(state.hints ? "phone.hints_on" : "phone.hints_off"),
        ...(state.clock ? [tr("phone.clock", { n: state.clock })] : []),
      ];
  const lines = state.seats.map((_, place) => seatLine(state, place, ...seatButtons(game, state, place)));
  const benched = state.people
    .filter(({ seat }) => seat === null)
    .map((person) => {
      const about = el("span.about", {}, nameTag(person), el("small", {}, benchStatus(state, person)));
      const look = classes({ own: person.id === state.id });
      return el("li.seat-line.benched", { "data-key": `benched ${person.id}`, class: look }, avatar(person), about);
    });
  return el(
    "div.screen.lobby",
    { "data-key": "lobby", class: classes({ long: state.real_cards || benched.length }) },
    topBar(game, state),
    el(
      "div.hero",
      {},
      el("div.fan", { "aria-hidden": true }, cardRun(SAMPLE)),
      el("h2", { role: "status" }, n ? tr("phone.waiting_for_guests", { n }) : tr("phone.waiting_for_host")),
      el("p", {}, terms.join(" · ")),
      deckNote(),
      turnNote(state),
    ),
    el("ul.list", { "aria-label": tr("phone.players") }, lines, benched, state.can_free && startLine(game, state)),
    claimNote(game, state),
    el(
      "footer",
      {},
      button("how", () => game.open("how"), {}, icon("help"), tr("action.how_to_play")),
      button("rename", () => game.open("leave"), {}, tr("player.title")),
    ),
  );
}

/** With no host at a screen, the guests themselves decide not to wait. @param {Game} game @param {State} state */
function startLine(game, state) {
  const { session } = game;
  const off = ownSeat(state)?.ready || session.pending !== null;
  const start = () => session.deliver({ type: "again" });
  return el(
    "li.start",
    { "data-key": "start" },
    state.real_cards && button("no_phone", () => game.open("no_phone"), {}, icon("plus"), tr("phone_entry.no_phone")),
    button(
      "start",
      start,
      { off },
      tr(off ? "phone.waiting" : state.real_cards ? "phone_entry.start_now" : "phone.start_now"),
    ),
  );
}
