// A round's result: the verdict, every hand, and the coach's word.

import { callOut, callsOf } from "./calls.js";
import { claimNote } from "./claims.js";
import { classes, el } from "./dom.js";
import { allHands } from "./hands.js";
import { topBar } from "./header.js";
import { ladder, ladderTabs, rowStory } from "./ladder.js";
import { listed, seatName } from "./phrasing.js";
import { button, cardRun, icon, points, primaryButton, rowRun } from "./pieces.js";
import { asRows, isBigTable, ownSeat, playersOf, playRows, roundKey, seatPlayed } from "./protocol.js";
import { turnNote } from "./turns.js";
import { waitingList } from "./waiting.js";
import { inLanguage, tr } from "./words.js";

/** @import { Game } from "./game.js" */
/** @import { Scored } from "./protocol.js" */
/** @import { Showdown } from "./showdown.js" */

const STAGES = ["phone.showdown", "row.front", "row.middle", "row.back"];

/** @param {Game} game @param {Scored} state @param {Showdown} showdown */
export function resultScreen(game, state, showdown) {
  const { isOver, call } = showdown;
  const isBig = isBigTable(state);
  const waiting =
    (ownSeat(state)?.ready || (state.seat === null && state.ballots.length > 0)) && waitingList(game, state);
  // Seven names would push the standings out of sight, so they come first only when there is a vote to cast.
  const isWaitingFirst = !isBig || state.ballots.length > 0;
  const told = callsOf(state).map(({ title, note }) => el("li", {}, el("b", {}, title), " ", note));
  const moments = told.length > 0 && el("ul.moments", {}, told);
  const advice = !ownSeat(state)?.stood_in && coach(showdown);
  // A big table's tab lists only those who played, and only this match.
  const hasMoreStandings = state.people.length > state.seats.length || (state.evening?.finished ?? 0) > state.finished;
  const standings = () => game.open("standings");
  return el(
    "div.screen.result",
    { "data-key": `result ${roundKey(state)}`, class: classes({ told: isOver }) },
    topBar(game, state),
    verdict(state, showdown),
    isBig && ladderTabs(state, showdown),
    el(
      "div.scroll",
      {},
      isWaitingFirst && waiting,
      isBig ? ladder(game, state, showdown) : allHands(game, state, showdown),
      !isWaitingFirst && waiting,
      // A big table's moments are too many to go before the coach.
      showdown.rowOnShow === null && (isBig ? [advice, moments] : [moments, advice]),
    ),
    isOver && claimNote(game, state),
    isOver && turnNote(state),
    el(
      "footer",
      {},
      (!isBig || hasMoreStandings) &&
        button(
          "standings",
          standings,
          { off: !isOver },
          icon("crown"),
          tr(isBig ? "phone.everybody" : "phone.standings"),
        ),
      goOn(game, state, showdown),
    ),
    el("div.calls", { role: "status" }, call && callOut(state, call)),
  );
}

/** @param {Game} game @param {Scored} state @param {Showdown} showdown */
function goOn({ session }, state, showdown) {
  if (!showdown.isOver) return primaryButton(tr("showdown.skip"), () => showdown.skip());
  // Somebody who sits out has no say, unless real cards are played by people with no phone.
  const hasNoSay =
    !state.real_cards || state.seats.some(({ kind, presence }) => kind === "guest" && presence === "here");
  const isWaiting = (ownSeat(state)?.ready ?? hasNoSay) || session.pending !== null;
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
  const { totals } = state.result;
  const seat = seatPlayed(state);
  if (!isOver && isBigTable(state)) return el("div.verdict", { role: "status" }, rowStory(state, rowsUp - 1));
  if (!isOver) return el("div.verdict", { role: "status" }, el("h2", { "data-key": rowsUp }, tr(STAGES[rowsUp])));
  const most = Math.max(...totals);
  if (seat === null) {
    const names = playersOf(state)
      .filter((_, place) => totals[place] === most)
      .map(seatName);
    const title = most ? tr("phone_verdict.others", { names: listed(names), n: names.length }) : tr("settle.even");
    return el("div.verdict.level", { role: "status" }, el("h2.name", {}, title), most > 0 && points(most));
  }
  const own = totals[seat];
  const word = own < 0 ? "behind" : own === 0 ? "level" : own === most ? "first" : "ahead";
  return el("div.verdict", { role: "status", class: word }, el("h2", {}, tr(`phone_verdict.${word}`)), points(own));
}

/** The coach's word on the guest's own hand, or why there is none yet. @param {Showdown} showdown */
function coach({ verdict, isCoachLearning }) {
  if (!verdict && isCoachLearning) {
    return el("section.coach", {}, el("h3", {}, tr("coach.title")), el("p", {}, tr("coach.learning")));
  }
  if (!verdict?.own) return null;
  const isBest = verdict.word === "best";
  const best = verdict.best_rows.length
    ? verdict.best_rows.map((row) => rowRun(row))
    : asRows(playRows(verdict.best)[0]).map((run) => cardRun(run));
  const runs = best.map((run) => el("div.shown-row", {}, run));
  return el(
    "section.coach",
    {},
    el("h3", {}, `${tr("coach.title")} · ${inLanguage(verdict.title)}`),
    el("p", {}, inLanguage(verdict.why)),
    !isBest && verdict.word !== "close" && [el("small", {}, tr("coach.best")), el("div.shown-rows", {}, runs)],
  );
}
