// The hands of a result as a table of four or fewer shows them: each whole, with its points.

import { classes, el } from "./dom.js";
import { paymentName } from "./explained.js";
import { markedAvatar, seatInWords, seatOrder } from "./header.js";
import { madeName, seatName, signed } from "./phrasing.js";
import { avatar, button, cardRun, feeling, nameTag, points, rowRun } from "./pieces.js";
import { asRows, isBigTable, playersOf, ROWS } from "./protocol.js";
import { tr } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Game } from "./game.js" */
/** @import { Scored, Shown } from "./protocol.js" */
/** @import { Showdown } from "./showdown.js" */

/** @param {Game} game @param {Scored} state @param {Showdown} showdown */
export const allHands = (game, state, showdown) =>
  el(
    "div.hands",
    {},
    seatOrder(state).map((place) => shownHand(game, state, showdown, place)),
  );

/**
 * Lays out a hand's rows side by side, each with its name and whatever `figure` gives for it.
 * @param {Shown} shown @param {(row: number) => Child} figure
 */
export function shownRows({ rows, natural }, figure, rowsUp = ROWS.length, isDeclared = true) {
  const runs = natural
    ? asRows(natural.cards).map((run) => el("div.shown-row", {}, cardRun(run, isDeclared)))
    : rows.map((row, at) => {
        const words = at < rowsUp ? [el("span.made", {}, madeName(row)), figure(at)] : [];
        return el("div.shown-row", {}, rowRun(row, at < rowsUp), el("p", {}, words));
      });
  return el("div.shown-rows", {}, runs);
}

/** The face of whoever played a hand, with the seat's marks if they still have it. @param {Scored} state @param {number} place */
export function playersFace(state, place) {
  const player = playersOf(state)[place];
  return player.seat === place ? markedAvatar(state, place) : avatar(player);
}

/** Says who played a hand, their total and their points in this round. @param {Scored} state @param {number} place @param {number} total @param {number} gained */
export function resultInWords(state, place, total, gained) {
  const player = playersOf(state)[place];
  const spoken =
    player.seat === place
      ? seatInWords(state, place, total)
      : tr("spoken.seat", { name: seatName(player), points: signed(total) });
  return `${spoken} ${tr("spoken.result")} ${signed(gained)}`;
}

/** What a seat won or lost outside the rows, by its cause. @param {Scored} state @param {number} place */
export function badges(state, place, payments = state.result.payments) {
  const { result, rules, showdown, seats } = state;
  /** @type {Map<string, number>} */
  const sums = new Map(showdown[place].foul ? [[tr("showdown.foul"), 0]] : []);
  if (showdown[place].natural) sums.set(tr(`natural.${showdown[place].natural.kind}`), 0);
  for (const paid of payments) {
    if (paid.row !== null || (paid.winner !== place && paid.loser !== place)) continue;
    const isSwept = paid.loser === place && paid.reason === "sweep" && rules.sweep?.needs !== "majority";
    const name = isSwept ? tr("showdown.swept") : paymentName(paid);
    sums.set(name, (sums.get(name) ?? 0) + (paid.winner === place ? paid.points : -paid.points));
  }
  const causes = [...sums];
  // A ladder has room for only the first few.
  if (isBigTable(state)) causes.sort(([, one], [, other]) => Math.abs(other) - Math.abs(one));
  const told = causes.map(([name, sum]) =>
    el("span.badge", { class: sum > 0 ? "won" : "lost" }, sum ? `${name} ${signed(sum)}` : name),
  );
  const hasStandIn = seats[place].stood_in && payments === result.payments;
  return hasStandIn ? [...told, el("span.badge", {}, tr("coach.by_stand_in"))] : told;
}

/** @param {Game} game @param {Scored} state @param {Showdown} showdown @param {number} place */
function shownHand(game, state, { isOver, rowsUp, call }, place) {
  const shown = state.showdown[place];
  const gained = state.result.totals[place];
  const soFar = isOver ? gained : shown.rows.slice(0, rowsUp).reduce((sum, row) => sum + row.points, 0);
  const player = playersOf(state)[place];
  const total = player.points - (isOver ? 0 : gained);
  const head = button(
    "who",
    () => game.open(place),
    { class: "who", off: !isOver, "aria-label": resultInWords(state, place, total, soFar) },
    feeling(playersFace(state, place), soFar),
    nameTag(player),
    el("span.badges", {}, isOver ? badges(state, place) : []),
    el("small.total", {}, tr("phone.so_far", { points: signed(total) })),
    points(soFar),
  );
  const isDeclared = isOver || (call?.kind === "natural" && call.seat >= place) || call?.kind === "horse";
  const rows = shownRows(shown, (at) => points(shown.rows[at].points), rowsUp, isDeclared);
  const look = classes({ own: player.id === state.id, called: call?.seat === place });
  return el("section.shown", { "data-key": place, class: look }, head, rows);
}
