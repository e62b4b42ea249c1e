// The big moments of a round, and the banner that calls one out.

import { el } from "./dom.js";
import { explanation } from "./explained.js";
import { listed, seatName } from "./phrasing.js";
import { avatar, feeling, rowRun } from "./pieces.js";
import { isBigTable, playersOf, ROWS } from "./protocol.js";
import { inLanguage, tr } from "./words.js";

/** @import { Scored } from "./protocol.js" */
/** @typedef {{kind: string, seat: number, title: string, note: string, rows: number}} Call `rows` are up when it comes */

/** These fill the screen. */
export const GRAND = ["home_run", "five_of_a_kind", "natural"];
/** A home run over this many has a name of its own. */
const MOON_SHOT = 7;

/** Lists a round's moments in the order in which they are told. @param {Scored} state */
export function callsOf(state) {
  const { result, showdown, rules } = state;
  /** @type {Call[]} */
  const calls = [];
  /** @param {string} kind @param {number} seat @param {string} title @param {string} note */
  const add = (kind, seat, title, note, rows = ROWS.length) => calls.push({ kind, seat, title, note, rows });
  const names = playersOf(state).map(seatName);

  for (const [at, row] of ROWS.entries()) {
    for (const [seat, name] of names.entries()) {
      const made = showdown[seat].rows[at];
      const paid = winnings(state, seat, "bonus").find((one) => one.row === row);
      const n = paid?.points ?? 0;
      if (made?.category === "five_of_a_kind" && !showdown[seat].foul) {
        const note = tr(paid ? "moment.five_bonus_note" : "moment.five_note", { name, n });
        add("five_of_a_kind", seat, tr("moment.five_call"), note, at + 1);
      } else if (made?.pairs && made.place === 1 && !showdown[seat].foul) {
        const title = tr(made.pairs > 1 ? "moment.two_pair_flush_call" : "moment.paired_flush_call");
        add(
          "paired_flush",
          seat,
          title,
          tr(paid ? "showdown.bonus_note" : "moment.paired_flush_note", { name, n }),
          at + 1,
        );
      } else if (paid) {
        const title = explanation()?.bonus_calls[row][String(paid.made)] ?? "";
        add("bonus", seat, title, tr("showdown.bonus_note", { name, n }), at + 1);
      }
    }
  }
  for (const [seat, { foul, note }] of showdown.entries()) {
    if (foul && note) add("foul", seat, tr("showdown.foul_call"), inLanguage(note));
  }
  for (const [seat, name] of names.entries()) {
    const others = listed(winnings(state, seat, "sweep").map((paid) => names[paid.loser]));
    if (winnings(state, seat, "home_run").length) {
      const n = names.length - 1;
      const title = tr(n === MOON_SHOT ? "moment.moon_shot_call" : "showdown.home_run_call");
      add(
        "home_run",
        seat,
        title,
        tr(isBigTable(state) ? "moment.home_run_note" : "showdown.home_run_note", { name, n }),
      );
    } else if (others && rules.sweep?.needs !== "majority") {
      add("sweep", seat, tr("showdown.sweep_call"), tr("showdown.sweep_note", { name, others }));
    }
  }
  for (const [seat, { natural, note }] of showdown.entries()) {
    if (natural && note) add("natural", seat, tr(`natural.${natural.kind}`), inLanguage(note));
  }
  const horses = result.horses ?? (typeof result.horse === "number" ? [result.horse] : []);
  if (horses.length) {
    const holders = horses.map((seat) => names[seat]).join(tr("finale.and"));
    const note = tr(horses.length > 1 ? "moment.horses_note" : "showdown.horse_note", {
      name: holders,
      names: holders,
    });
    add("horse", horses[0], tr("showdown.horse_call"), note);
  }
  return calls;
}

/** The payments that a seat took for that reason. @param {Scored} state @param {number} seat @param {string} reason */
export const winnings = ({ result }, seat, reason) =>
  result.payments.filter((paid) => paid.winner === seat && paid.reason === reason);

/** @param {Scored} state @param {Call} call */
export function callOut(state, { kind, seat, title, note, rows }) {
  const players = playersOf(state);
  const hasCards = kind === "five_of_a_kind" || kind === "paired_flush";
  const swept = kind === "home_run" ? players.filter((_, other) => other !== seat) : [];
  const fallen = swept.map((player, step) => el("span", { style: `--step: ${step}` }, feeling(avatar(player), -1)));
  return el(
    "div.call",
    { "data-key": `${kind} ${seat} ${title}`, class: GRAND.includes(kind) ? `${kind} grand` : kind },
    feeling(avatar(players[seat]), kind === "foul" ? -1 : kind === "horse" ? 0 : 1),
    el("h2", {}, title),
    hasCards && rowRun(state.showdown[seat].rows[rows - 1]),
    el("p", {}, note),
    fallen.length > 0 && el("div.fallen", {}, fallen),
  );
}
