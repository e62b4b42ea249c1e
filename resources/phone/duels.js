// Where a result's points came from: what each pair of players paid one another.

import { el } from "./dom.js";
import { paymentName } from "./explained.js";
import { badges, shownRows } from "./hands.js";
import { seatOrder } from "./header.js";
import { listed, seatName, signed } from "./phrasing.js";
import { avatar, nameTag, points } from "./pieces.js";
import { playersOf, ROWS } from "./protocol.js";
import { tr } from "./words.js";

/** @import { Payment, Scored } from "./protocol.js" */

/** Lists every point between this phone's seat and another. @param {Scored} state @param {number} own @param {number} other */
export function ownDuel(state, own, other) {
  const paid = paidBetween(state, own, other);
  /** @param {string} name @param {Payment[]} items @param {string} [detail] */
  const line = (name, items, detail = "") =>
    el("li", {}, el("span", {}, name), el("small", {}, detail), points(net(items, own)));
  const rows = ROWS.map((row) => {
    const items = paid.filter((payment) => payment.row === row);
    const bonuses = items
      .filter(({ reason }) => reason === "bonus")
      .map((one) => tr("phone.bonus_paid", { n: signed(net([one], own)) }));
    return line(tr(`row.${row}`), items, listed(bonuses));
  });
  const extras = paid.filter(({ row }) => row === null).map((payment) => line(paymentName(payment), [payment]));
  const title = el("h3", {}, tr("phone.you_against", { name: seatName(playersOf(state)[other]) }));
  return el("section.duel", {}, title, el("ul", {}, rows, extras, line(tr("showdown.total"), paid)));
}

/**
 * Shows a seat's hand, and under it each opponent's with what that seat won or lost there. This phone's comes first.
 * @param {Scored} state @param {number} seat
 */
export function allDuels(state, seat) {
  const { showdown, result } = state;
  const players = playersOf(state);
  const banker = result.banker ?? null;
  const others = seatOrder(state).filter((other) => other !== seat && [null, seat, other].includes(banker));
  const duels = others.map((other) => {
    const paid = paidBetween(state, seat, other);
    const opponent = [el("small", {}, tr("phone.versus")), avatar(players[other]), nameTag(players[other])];
    /** @param {number} at */
    const inRow = (at) =>
      points(
        net(
          paid.filter(({ row }) => row === ROWS[at]),
          seat,
        ),
      );
    return el(
      "section.shown.versus",
      { "data-key": other, class: players[other].id === state.id ? "own" : "" },
      el("h3.who", {}, opponent, el("span.whose", {}, avatar(players[seat])), points(net(paid, seat))),
      shownRows(showdown[other], inRow),
      el("span.badges", {}, badges(state, seat, paid)),
    );
  });
  const hand = shownRows(showdown[seat], (at) => points(showdown[seat].rows[at].points));
  const hasUnpaid = others.length < players.length - 1;
  return [el("section.shown.held", {}, hand), ...duels, hasUnpaid && el("p.note", {}, tr("phone.only_the_bank"))];
}

/** @param {Scored} state @param {number} one @param {number} other */
const paidBetween = ({ result }, one, other) =>
  result.payments.filter(({ winner, loser }) => [one, other].every((seat) => seat === winner || seat === loser));

/** @param {Payment[]} payments @param {number} seat */
const net = (payments, seat) =>
  payments.reduce((sum, paid) => sum + (paid.winner === seat ? paid.points : -paid.points), 0);
