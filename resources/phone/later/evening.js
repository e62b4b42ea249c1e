// The end of an evening: its winner, what this phone's player pays or gets, and everybody's settlement.

import { classes, el } from "../dom.js";
import { topBar } from "../header.js";
import { seatName } from "../phrasing.js";
import { avatar, button, nameTag, points } from "../pieces.js";
import { inLanguage, tr } from "../words.js";
import { againButton, confetti, crowned } from "./finale.js";

export { finaleScreen } from "./finale.js";

/** @import { Game } from "../game.js" */
/** @import { EndedEvening, State, Transfer } from "../protocol.js" */

/** @param {Game} game @param {State} state @param {EndedEvening} evening */
export function eveningScreen(game, state, evening) {
  const { standings, settlement, worth, note } = evening;
  const name = inLanguage(evening.name);
  const winners = standings.filter(({ id }) => evening.winners.includes(id));
  const who = new Map(standings.map((score) => [score.id, score]));
  const nameOf = (/** @type {number} */ id) => seatName(who.get(id) ?? { name: "?", avatar: "" });
  /** @param {Transfer} transfer */
  const ownPayment = ({ from, to, amount }) => {
    const isPaying = from === state.id;
    const other = nameOf(isPaying ? to : from);
    const words = el("span", {}, tr(isPaying ? "phone.you_pay" : "phone.you_get", { name: other }));
    return el("li", {}, words, el("b", { class: isPaying ? "lost" : "won" }, inLanguage(amount)));
  };
  const own = settlement.filter(({ from, to }) => from === state.id || to === state.id).map(ownPayment);
  const payments = settlement.map(({ from, to, amount }) => {
    const names = [el("bdi", {}, nameOf(from)), " → ", el("bdi", {}, nameOf(to))];
    return el("li", {}, el("span", {}, names), el("b", {}, inLanguage(amount)));
  });
  const lines = standings.map((score) =>
    el(
      "li.seat-line",
      { class: classes({ own: score.id === state.id }) },
      el("b.place", {}, String(score.place)),
      avatar(score),
      el("span.about", {}, nameTag(score), el("small", {}, tr("phone.rounds", { n: score.rounds }))),
      points(score.points),
    ),
  );
  return el(
    "div.screen.evening",
    { "data-key": "evening" },
    game.closedAfter
      ? el("div.heading", {}, el("h1", { tabindex: -1 }, name))
      : topBar(game, state, tr("phone.evening_over"), name),
    el(
      "div.scroll",
      {},
      crowned(winners),
      who.has(state.id) &&
        el("ul.payments.own", { role: "status" }, own.length ? own : el("li", {}, tr("phone.you_are_even"))),
      el("h3", {}, worth ? inLanguage(worth) : tr("settle.in_points")),
      el("ul.payments", { "data-key": "all" }, payments.length ? payments : el("li", {}, tr("settle.even"))),
      note && el("p", {}, inLanguage(note)),
      el("h3", { "data-key": "standings" }, tr("phone.standings")),
      el("ul.list.standings", {}, lines),
    ),
    game.closedAfter ? el("p.turn-note", {}, tr("phone_refusal.closed")) : footer(game, state),
    evening.winners.includes(state.id) && confetti(),
  );
}

/** @param {Game} game @param {State} state */
function footer(game, state) {
  const leave = button("leave", () => game.open("leave"), {}, tr("phone.leave"));
  const toLobby = button("lobby", () => game.showEvening(false), {}, tr("phone.to_the_table"));
  return el("footer", { "data-wary": true }, leave, state.phase === "over" ? againButton(game, state) : toLobby);
}
