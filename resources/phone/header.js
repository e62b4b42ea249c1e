// The top of every screen at the table: the round, the clock and the players.

import { classes, el } from "./dom.js";
import { explanation } from "./explained.js";
import { roundTitle, rulesName, seatName, seatStatus, signed } from "./phrasing.js";
import { avatar, button, cardFace, emoteFace, icon, iconButton, nameTag } from "./pieces.js";
import { gameTitle, tr } from "./words.js";

/** @import { Game } from "./game.js" */
/** @import { State } from "./protocol.js" */

const HURRY = 10;

/** @param {Game} game @param {State} state */
export function topBar(game, state, title = titleOf(state), subtitle = rulesAndDeck(state)) {
  const { isLost } = game.session;
  const note = el("p", { role: "status" }, isLost ? tr("phone.reconnecting") : subtitle);
  const emotes = { class: "square", "aria-label": tr("phone.emotes") };
  return el(
    "header.bar",
    { class: classes({ offline: isLost }) },
    iconButton("menu", tr("phone.menu"), () => game.open("menu")),
    el("div.heading", {}, el("h1", { tabindex: -1 }, title), note),
    game.turn && horse(state),
    clock(game.secondsLeft),
    button("emotes", () => game.open("emotes"), emotes, emoteFace("laugh")),
  );
}

/** @param {State} state */
function titleOf(state) {
  if (state.phase === "lobby") return gameTitle();
  return state.phase === "over" ? tr("phone.final") : roundTitle(state);
}

/** The rules' name, with the size of a deck that is not the usual one. @param {State} state */
function rulesAndDeck(state) {
  const { cards, added_suits, jokers } = state.deck;
  return added_suits || jokers ? `${rulesName(state)} · ${tr("phone.deck_size", { n: cards })}` : rulesName(state);
}

/** @param {number | null} left */
function clock(left) {
  if (left === null) return null;
  const told = { role: "timer", "aria-label": tr("phone.seconds_left", { n: left }) };
  const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  return el("span.clock", { class: classes({ hurry: left <= HURRY }), ...told }, time);
}

/** @param {State} state */
function horse({ rules, hand }) {
  if (!rules.horse) return null;
  const tip = explanation()?.horse?.[hand.includes(rules.horse) ? "held" : "not_held"] ?? tr("table.horse");
  return el(
    "span.horse",
    { role: "img", "aria-label": tip, title: tip },
    cardFace(rules.horse),
    el("b", {}, tr("table.horse")),
  );
}

/** A seat's face, marked when it is ready, away or the banker. @param {State} state @param {number} place */
export function markedAvatar(state, place) {
  const seat = state.seats[place];
  const isReady = seat.ready && state.phase !== "lobby" && (state.phase === "setting" || seat.kind !== "bot");
  const isAway = seat.kind !== "open" && seat.presence !== "here";
  const face = avatar(
    seat,
    isAway && el("span.mark.away", { class: seat.presence }, seat.presence === "left" ? icon("close") : "…"),
    isReady && !isAway && el("span.mark.ready", {}, icon("check")),
    state.banker === place && state.phase !== "over" && el("span.mark.bank", {}, tr("table.bank_badge")),
  );
  face.classList.toggle("absent", isAway);
  return face;
}

/** @param {State} state @param {number} place @param {number} total */
export function seatInWords(state, place, total) {
  const seat = state.seats[place];
  const bank = state.banker === place ? tr("table.has_bank") : "";
  return [tr("spoken.seat", { name: seatName(seat), points: signed(total) }), bank, seatStatus(state, seat)].join(" ");
}

/** This phone's seat first if it has one, then round the table. @param {State} state */
export const seatOrder = (state) => state.seats.map((_, step) => ((state.seat ?? 0) + step) % state.seats.length);

/** @param {Game} game @param {State} state */
export function seatStrip(game, state) {
  const chips = seatOrder(state).map((place) =>
    button(
      `seat-${place}`,
      () => game.open(place),
      {
        class: classes({ chip: true, own: place === state.seat }),
        "aria-label": seatInWords(state, place, state.totals[place]),
      },
      markedAvatar(state, place),
      el("span.about", {}, nameTag(state.seats[place]), el("b", {}, signed(state.totals[place]))),
    ),
  );
  return el("div.seats", { role: "group", "aria-label": tr("phone.players") }, chips);
}
