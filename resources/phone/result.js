// A round's result: the verdict, every hand, and the coach's word.

import { classes, el } from "./dom.js";
import { paymentName } from "./explained.js";
import { markedAvatar, seatInWords, seatOrder, topBar } from "./header.js";
import { seatName, signed } from "./phrasing.js";
import { avatar, button, cardRun, feeling, icon, nameTag, points, primaryButton } from "./pieces.js";
import { asRows, playersOf, playRows, roundKey } from "./protocol.js";
import { callsOf } from "./showdown.js";
import { waitingList } from "./waiting.js";
import { inLanguage, tr } from "./words.js";

/** @import { Game } from "./game.js" */
/** @import { Scored } from "./protocol.js" */
/** @import { Showdown } from "./showdown.js" */

const STAGES = ["phone.showdown", "row.front", "row.middle", "row.back"];

/** @param {Game} game @param {Scored} state @param {Showdown} showdown */
export function resultScreen(game, state, showdown) {
  const { isOver, call } = showdown;
  const hasGoneOn = state.seats[state.seat].ready;
  const moments = callsOf(state).map(({ title, note }) => el("li", {}, el("b", {}, title), " ", note));
  return el(
    "div.screen.result",
    { "data-key": `result ${roundKey(state)}`, class: classes({ told: isOver }) },
    topBar(game, state),
    verdict(state, showdown),
    el(
      "div.scroll",
      {},
      hasGoneOn && waitingList(game, state),
      el(
        "div.hands",
        {},
        seatOrder(state).map((place) => shownHand(game, state, showdown, place)),
      ),
      isOver && moments.length > 0 && el("ul.moments", {}, moments),
      isOver && !state.seats[state.seat].stood_in && coach(showdown),
    ),
    el(
      "footer",
      {},
      button("standings", () => game.open("standings"), { off: !isOver }, icon("crown"), tr("phone.standings")),
      goOn(game, state, showdown),
    ),
    el("div.calls", { role: "status" }, call && callOut(state, call)),
  );
}

/** @param {Game} game @param {Scored} state @param {Showdown} showdown */
function goOn({ session }, state, showdown) {
  if (!showdown.isOver) return primaryButton(tr("showdown.skip"), () => showdown.skip());
  const isWaiting = state.seats[state.seat].ready || session.pending !== null;
  const label = isWaiting
    ? "phone.waiting"
    : state.round === state.rounds
      ? "showdown.see_winner"
      : "showdown.next_round";
  return primaryButton(
    tr(label),
    () => session.deliver({ type: "next", round: state.round }),
    isWaiting || showdown.isSettling,
  );
}

/** @param {Scored} state @param {Showdown} showdown */
function verdict(state, { isOver, rowsUp }) {
  const { result, seat } = state;
  if (!isOver) return el("div.verdict", { role: "status" }, el("h2", { "data-key": rowsUp }, tr(STAGES[rowsUp])));
  if (playersOf(state)[seat].seat !== seat) {
    return el("div.verdict.level", { role: "status" }, el("h2", {}, tr("phone_verdict.newcomer")));
  }
  const own = result.totals[seat];
  const word = own < 0 ? "behind" : own === 0 ? "level" : own === Math.max(...result.totals) ? "first" : "ahead";
  return el("div.verdict", { role: "status", class: word }, el("h2", {}, tr(`phone_verdict.${word}`)), points(own));
}

/** @param {Game} game @param {Scored} state @param {Showdown} showdown @param {number} place */
function shownHand(game, state, { isOver, rowsUp, call }, place) {
  const { rows, natural } = state.showdown[place];
  const gained = state.result.totals[place];
  const soFar = isOver ? gained : rows.slice(0, rowsUp).reduce((sum, row) => sum + row.points, 0);
  const player = playersOf(state)[place];
  const isSeated = player.seat === place;
  const total = player.points - (isOver ? 0 : gained);
  const spoken = isSeated
    ? seatInWords(state, place, total)
    : tr("spoken.seat", { name: seatName(player), points: signed(total) });
  const head = button(
    "who",
    () => game.open(place),
    {
      class: "who",
      off: !isOver,
      "aria-label": `${spoken} ${tr("spoken.result")} ${signed(soFar)}`,
    },
    feeling(isSeated ? markedAvatar(state, place) : avatar(player), soFar),
    nameTag(player),
    el("span.badges", {}, isOver ? badges(state, place) : []),
    el("small.total", {}, tr("phone.so_far", { points: signed(total) })),
    points(soFar),
  );
  const isDeclared = isOver || (call?.kind === "natural" && call.seat >= place) || call?.kind === "horse";
  const shown = natural
    ? asRows(natural.cards).map((run) => el("div.shown-row", {}, cardRun(run, isDeclared)))
    : rows.map((row, at) => {
        const words = at < rowsUp ? [el("span.made", {}, tr(`category.${row.category}`)), points(row.points)] : [];
        return el("div.shown-row", {}, cardRun(row.cards, at < rowsUp), el("p", {}, words));
      });
  const look = classes({ own: isSeated && place === state.seat, called: call?.seat === place });
  return el("section.shown", { "data-key": place, class: look }, head, el("div.shown-rows", {}, shown));
}

/** What a seat won or lost outside the rows, by its cause. @param {Scored} state @param {number} place */
function badges({ result, rules, showdown, seats }, place) {
  /** @type {Map<string, number>} */
  const sums = new Map(showdown[place].foul ? [[tr("showdown.foul"), 0]] : []);
  if (showdown[place].natural) sums.set(tr(`natural.${showdown[place].natural.kind}`), 0);
  for (const paid of result.payments) {
    if (paid.row !== null || (paid.winner !== place && paid.loser !== place)) continue;
    const isSwept = paid.loser === place && paid.reason === "sweep" && rules.sweep?.needs !== "majority";
    const name = isSwept ? tr("showdown.swept") : paymentName(paid);
    sums.set(name, (sums.get(name) ?? 0) + (paid.winner === place ? paid.points : -paid.points));
  }
  const told = [...sums].map(([name, sum]) =>
    el("span.badge", { class: sum > 0 ? "won" : "lost" }, sum ? `${name} ${signed(sum)}` : name),
  );
  return seats[place].stood_in ? [...told, el("span.badge", {}, tr("coach.by_stand_in"))] : told;
}

/** @param {Scored} state @param {import("./showdown.js").Call} call */
function callOut(state, { kind, seat, title, note }) {
  return el(
    "div.call",
    { "data-key": `${kind} ${seat} ${title}`, class: kind },
    feeling(avatar(playersOf(state)[seat]), kind === "foul" ? -1 : kind === "horse" ? 0 : 1),
    el("h2", {}, title),
    el("p", {}, note),
  );
}

/** The coach's word on the guest's own hand, or why there is none yet. @param {Showdown} showdown */
function coach({ verdict, isCoachLearning }) {
  if (!verdict && isCoachLearning) {
    return el("section.coach", {}, el("h3", {}, tr("coach.title")), el("p", {}, tr("coach.learning")));
  }
  if (!verdict?.own) return null;
  const isBest = verdict.word === "best";
  const rows = playRows(verdict.best);
  const runs = (rows.length === 1 ? asRows(rows[0]) : rows).map((run) => el("div.shown-row", {}, cardRun(run)));
  return el(
    "section.coach",
    {},
    el("h3", {}, `${tr("coach.title")} · ${inLanguage(verdict.title)}`),
    el("p", {}, inLanguage(verdict.why)),
    !isBest && verdict.word !== "close" && [el("small", {}, tr("coach.best")), el("div.shown-rows", {}, runs)],
  );
}
