// A result as a table of five or more shows it: a ladder for each row, strongest first, and then the standings.

import { callsOf } from "./calls.js";
import { classes, el } from "./dom.js";
import { badges, playersFace, resultInWords } from "./hands.js";
import { seatOrder } from "./header.js";
import { listed, madeName, seatName, signed } from "./phrasing.js";
import { avatar, button, feeling, nameTag, points, rowRun } from "./pieces.js";
import { playersOf, ROWS, seatPlayed } from "./protocol.js";
import { tr } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Game } from "./game.js" */
/** @import { Scored } from "./protocol.js" */
/** @import { Showdown } from "./showdown.js" */

const ROW_MOMENTS = ["bonus", "paired_flush", "five_of_a_kind"];
/** A foul and a natural come below every row. */
const UNRANKED = 99;

/** A tab for each row with this phone's points in it, and one for the standings. @param {Scored} state @param {Showdown} showdown */
export function ladderTabs(state, showdown) {
  const { isOver, rowsUp, rowOnShow } = showdown;
  const seat = seatPlayed(state);
  /** @param {string} key @param {number | null} row @param {string} name @param {Child} figure */
  const tab = (key, row, name, figure) =>
    button(
      key,
      () => showdown.showRow(row),
      { off: !isOver, "aria-pressed": row === rowOnShow },
      el("span", {}, name),
      figure,
    );
  const rows = ROWS.map((key, at) => {
    const own = seat !== null && state.showdown[seat].rows[at];
    return tab(key, at, tr(`row.${key}`), own && at < rowsUp && points(own.points));
  });
  const place = isOver && seat !== null && el("b", {}, tr("phone.ranked", { n: playersOf(state)[seat].place }));
  return el("div.tabs", { role: "group" }, rows, tab("standings", null, tr("phone.standings"), place));
}

/** Says who is strongest in the row that has just turned over, and cheers a rare one. @param {Scored} state @param {number} at */
export function rowStory(state, at) {
  const leaders = [...state.seats.keys()].filter((seat) => state.showdown[seat].rows[at]?.place === 1);
  const players = leaders.map((seat) => playersOf(state)[seat]);
  const moment = callsOf(state).find(
    ({ kind, seat, rows }) => rows === at + 1 && leaders.includes(seat) && ROW_MOMENTS.includes(kind),
  );
  const title = moment?.title || tr("phone.strongest", { row: tr(`row.${ROWS[at]}`).toLowerCase() });
  return el(
    "div.story",
    { "data-key": `story ${at}`, class: classes({ rare: moment }) },
    players.length === 1 && feeling(avatar(players[0]), 1),
    el("div.about", {}, el("h2", {}, title), el("bdi.name", {}, listed(players.map(seatName)))),
  );
}

/** @param {Game} game @param {Scored} state @param {Showdown} showdown */
export function ladder(game, state, { isOver, rowOnShow }) {
  /** @param {number} seat */
  const placeOf = (seat) =>
    rowOnShow === null ? playersOf(state)[seat].place : (state.showdown[seat].rows[rowOnShow]?.place ?? UNRANKED);
  const seats = seatOrder(state).sort((one, other) => placeOf(one) - placeOf(other));
  const rungs = seats.map((seat, line) => {
    const place = placeOf(seat);
    const spoken = rowOnShow === null && resultInWords(state, seat, playersOf(state)[seat].points, gain(state, seat));
    const look = classes({ rung: true, own: isOwn(state, seat), top: place === 1 });
    const rung = button(
      `seat-${seat}`,
      () => game.open(seat),
      { class: look, off: !isOver, "aria-label": spoken || null },
      el("b.place", {}, place === UNRANKED ? "" : String(place)),
      rowOnShow === null ? standing(state, seat) : rowOfSeat(state, seat, rowOnShow, isOver),
    );
    return el("li", { "data-key": seat, style: `--step: ${seats.length - 1 - line}` }, rung);
  });
  const columns = el(
    "p.columns",
    { "aria-hidden": true },
    el("span", {}, tr("phone.tap_for_duels")),
    el("span", {}, tr("ladder.round")),
    el("span", {}, tr("phone.in_match")),
  );
  return [rowOnShow === null && columns, el("ol.ladder", { "data-key": `ladder ${rowOnShow}` }, rungs)];
}

/** @param {Scored} state @param {number} seat */
const isOwn = (state, seat) => seat === seatPlayed(state);

/** @param {Scored} state @param {number} seat */
const gain = (state, seat) => state.result.totals[seat];

/** @param {Scored} state @param {number} seat @param {Child} detail */
function about(state, seat, detail) {
  const mark = isOwn(state, seat) && el("span.you", {}, tr("phone.you"));
  return el("span.about", {}, el("span.named", {}, mark, nameTag(playersOf(state)[seat])), detail);
}

/** @param {Scored} state @param {number} seat @param {number} at @param {boolean} isOver */
function rowOfSeat(state, seat, at, isOver) {
  const { rows, natural, foul } = state.showdown[seat];
  const face = playersFace(state, seat);
  if (natural)
    return [
      face,
      about(state, seat, el("small.made", {}, tr(isOver ? `natural.${natural.kind}` : "ladder.natural_waits"))),
    ];
  const row = rows[at];
  const look = classes({ lost: foul, rare: !foul && (row.pairs || row.bonus || row.category === "five_of_a_kind") });
  const made = el("small.made", { class: look }, foul ? tr("showdown.foul") : madeName(row));
  return [feeling(face, row.points), about(state, seat, made), el("span.rack", {}, rowRun(row)), points(row.points)];
}

/** @param {Scored} state @param {number} seat */
const standing = (state, seat) => [
  feeling(playersFace(state, seat), gain(state, seat)),
  about(state, seat, el("span.badges", {}, badges(state, seat))),
  points(gain(state, seat)),
  el("b.total", {}, signed(playersOf(state)[seat].points)),
];
