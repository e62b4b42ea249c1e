// The screens of a round of real cards: tapping a hand in, checking it, and waiting for the others.

import { classes, el } from "../dom.js";
import { topBar } from "../header.js";
import { cardName, listed, madeName, seatName } from "../phrasing.js";
import { button, cardFace, cardRun, icon, points, primaryButton } from "../pieces.js";
import { asRows, playRows, ROWS, roundKey } from "../protocol.js";
import { inLanguage, tr } from "../words.js";
import { cardKeys, filling } from "./card-keys.js";
import { watchingScreen } from "./watching.js";

export { Entering } from "./entering.js";
export { peopleWithNoPhone } from "./no-phone.js";

/** @import { Game } from "../game.js" */
/** @import { EnteredHand, State } from "../protocol.js" */
/** @import { Entering } from "./entering.js" */
/** @import { Pad } from "./pad.js" */

/** @param {Game} game @param {Entering} entering */
export function enteringScreen(game, entering) {
  const { state, whose } = entering;
  const news = lastRound(state);
  if (whose === null) return watchingScreen(game, state, waiting(entering), news);
  const pad = entering.padOf(whose);
  const isOwn = whose === state.id;
  // The keys need the whole screen, so they wait until the last round has been read.
  if (news && entering.chosen === null && !pad.taps.length && !entering.hasReadNews) {
    const begin = button("begin", () => entering.begin(), { class: "primary" }, tr("phone_entry.enter_own"));
    return watchingScreen(game, state, news, begin);
  }
  const title = isOwn ? undefined : tr("phone_entry.cards_of", { name: nameOf(state, whose) });
  const canLeave = !isOwn && !entering.handOf(whose);
  const leave =
    canLeave && button("later", () => entering.choose(null), { "data-wary": true }, tr("phone_entry.later"));
  const next = tr("phone_entry.next", { row: tr(`row.${ROWS[pad.aim]}`), n: pad.room(pad.aim) });
  const parts = pad.isFull
    ? checking(game, entering, whose, leave)
    : [filling(entering, pad), el("div.prompt", {}, el("p", { role: "status" }, next), leave), cardKeys(entering, pad)];
  return el(
    "div.screen.entering",
    { "data-key": `entering ${roundKey(state)} ${whose} ${pad.isFull}`, class: classes({ full: pad.isFull }) },
    topBar(game, state, title),
    parts,
  );
}

/** The whole hand, large, with what the host makes of it. @param {Game} game @param {Entering} entering @param {number} whose @param {HTMLElement | false} leave */
function checking({ session }, entering, whose, leave) {
  const { looked, state, isSending } = entering;
  const [pad, hand] = [entering.padOf(whose), entering.handOf(whose)];
  const { foul, natural } = looked ?? {};
  const clashing = hand?.clashes.map(({ card }) => card) ?? [];
  let [kind, text] = ["", tr("phone_entry.check")];
  if (hand) [kind, text] = ["bad", tr("phone_entry.look_again", { why: clashText(state, hand) })];
  else if (!session.isLive) text = tr("phone.offline");
  else if (isSending) text = tr("phone.sending");
  else if (foul && !natural) [kind, text] = ["bad", tr("phone_entry.foul_counts", { why: inLanguage(foul.why) })];
  const off = !looked || isSending;
  const label = tr(foul ? "phone_entry.confirm_foul" : natural ? "phone_entry.confirm_rows" : "phone_entry.confirm");
  const asSet = () => entering.confirm(false);
  const declared = natural && tr("entry.declare", { name: tr(`natural.${natural.kind}`) });
  const swap = () => entering.edit(() => pad.swapMiddleAndBack());
  const choices = hand
    ? [button("right", () => entering.standBy(), { class: "wide" }, tr("phone_entry.mine_are_right"))]
    : [
        declared && button("declare", () => entering.confirm(true), { class: "primary wide", off }, declared),
        foul?.stronger === "middle" &&
          !natural &&
          button("swap", swap, { class: "wide" }, icon("swap"), tr("phone_entry.swap")),
        leave,
        button("clear", () => entering.edit(() => pad.clear()), {}, tr("phone_entry.clear")),
        natural ? button("rows", asSet, { off }, label) : primaryButton(label, asSet, off),
      ];
  return [
    el("p.advice", { role: "status", class: kind }, text),
    el(
      "div.checked",
      { "data-wary": true },
      ROWS.map((_, row) => checkedRow(entering, pad, row, clashing)),
    ),
    el("footer", { "data-wary": true }, choices),
  ];
}

/** @param {Entering} entering @param {Pad} pad @param {number} row @param {string[]} clashing */
function checkedRow(entering, pad, row, clashing) {
  const { looked } = entering;
  const made = looked?.rows[row];
  // They stay as they were tapped, which is how they lie on the table.
  const cards = pad.rows[row].map((card, at) => {
    const look = { class: classes({ slot: true, clash: clashing.includes(card) }), "aria-label": cardName(card) };
    return button(`${at} ${card}`, () => entering.edit(() => pad.remove(card, row)), look, cardFace(card));
  });
  const isFoul = !looked?.natural && [looked?.foul?.stronger, looked?.foul?.weaker].includes(ROWS[row]);
  const name = el("p", {}, el("b", {}, tr(`row.${ROWS[row]}`)), made && madeName(made));
  return el("section", { "data-key": row, class: classes({ foul: isFoul }) }, name, el("div.laid", {}, cards));
}

/** The hands that this phone has handed in, and a way to enter those of people with no phone. @param {Entering} entering */
function waiting(entering) {
  const { state } = entering;
  const { hands, may_enter } = state.entering;
  // Anybody else's cards are entered from their own sheet, so that these few stand out.
  const others = state.seats
    .filter(({ id, kind }) => kind === "host" && may_enter.includes(id) && !hands.some((hand) => hand.id === id))
    .map(({ id }) => {
      const label = tr("phone_entry.enter_for", { name: nameOf(state, id) });
      return button(`for-${id}`, () => entering.choose(id), { class: "primary", "data-wary": true }, label);
    });
  const entered = hands.map((hand) => {
    const [name, rows] = [nameOf(state, hand.id), playRows(hand.play)];
    const isOwn = hand.id === state.id;
    const runs = (rows.length === 1 ? asRows(rows[0]) : rows).map((row) => el("div.shown-row", {}, cardRun(row)));
    const title = el("b", {}, isOwn ? tr("phone_entry.yours_are_in") : tr("phone_entry.cards_of", { name }));
    const change = button(`change-${hand.id}`, () => entering.choose(hand.id), {}, tr("phone_entry.change"));
    return el(
      "section.handed-in",
      { "data-key": hand.id, "data-wary": true, class: classes({ clashing: hand.clashes.length }) },
      el("div.head", {}, title, change),
      isOwn && el("div.shown-rows", {}, runs),
      hand.clashes.length > 0 && el("p.bad", {}, tr("phone_entry.round_waits", { why: clashText(state, hand) })),
    );
  });
  return [...entered, ...others];
}

/** What each won in a round that the host entered without its cards, and what was special in it. @param {State} state */
function lastRound(state) {
  if (!state.last_round) return null;
  const { round, scores, news } = state.last_round;
  const lines = scores.map((score) =>
    el("li", { class: classes({ own: score.id === state.id }) }, nameOf(state, score.id), points(score.points)),
  );
  return el(
    "section.last-round",
    { "data-key": "last-round", role: "status" },
    el("h3", {}, tr("phone_entry.last_round", { n: round })),
    el("ul", {}, lines),
    news.map((words) => el("p", {}, inLanguage(words))),
  );
}

/** Names each card of a hand that too many claim, and who else claims it. @param {State} state @param {EnteredHand} hand */
function clashText(state, { id, clashes }) {
  const cards = listed(clashes.map(({ card }) => cardName(card)));
  const others = [...new Set(clashes.flatMap(({ players }) => players))].filter((other) => other !== id);
  if (!others.length) return tr("phone_entry.too_many", { cards });
  return tr("phone_entry.clash", { names: listed(others.map((other) => nameOf(state, other))), cards });
}

/** @param {State} state @param {number} id */
function nameOf({ standings }, id) {
  const score = standings.find((line) => line.id === id);
  return score ? seatName(score) : "";
}
