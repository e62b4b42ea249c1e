// The screen of somebody who has nothing to do in this round: who is playing and ready, and the standings.

import { claimNote } from "../claims.js";
import { classes, el } from "../dom.js";
import { markedAvatar, seatOrder, topBar } from "../header.js";
import { seatStatus } from "../phrasing.js";
import { button, nameTag } from "../pieces.js";
import { roundKey } from "../protocol.js";
import { standings } from "../standings.js";
import { turnNote } from "../turns.js";
import { tr } from "../words.js";

/** @import { Child } from "../dom.js" */
/** @import { Game } from "../game.js" */
/** @import { State } from "../protocol.js" */

/** @param {Game} game @param {State} state @param {...(Child | Child[])} first goes above the players */
export function watchingScreen(game, state, ...first) {
  const tiles = seatOrder(state).map((place) => {
    const seat = state.seats[place];
    const about = el("span.about", {}, nameTag(seat), el("small", {}, seatStatus(state, seat)));
    const look = classes({ tile: true, ready: seat.ready, clashing: state.entering?.clashing.includes(place) });
    return button(`seat-${place}`, () => game.open(place), { class: look }, markedAvatar(state, place), about);
  });
  return el(
    "div.screen.watching",
    { "data-key": `watching ${roundKey(state)}` },
    topBar(game, state),
    turnNote(state),
    claimNote(game, state),
    el(
      "div.scroll",
      {},
      ...first,
      el("h3", {}, tr("phone.playing_now")),
      el("div.tiles", {}, tiles),
      el("h3", { "data-key": "standings" }, tr("phone.standings")),
      standings(game, state),
    ),
  );
}
