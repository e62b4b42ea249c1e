// What slides up over the table: the menu, emotes, suggestions, a seat, and questions.

import { el } from "./dom.js";
import { allDuels, ownDuel } from "./duels.js";
import { explanation } from "./explained.js";
import { deckNote, howToPlay } from "./how.js";
import { seatName } from "./phrasing.js";
import { button, emoteFace, icon, iconButton, languageButtons, rowRun } from "./pieces.js";
import { EMOTES, isBigTable, playersOf, seatPlayed } from "./protocol.js";
import { standings } from "./standings.js";
import { seatButtons, seatLine } from "./waiting.js";
import { inLanguage, tr } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Game, Sheet } from "./game.js" */
/** @import { Scored, State } from "./protocol.js" */
/** @typedef {[title: string, ...content: (Child | Child[])[]]} Content */

/** @param {Game} game @param {State} state @param {Sheet} sheet */
export function sheetContent(game, state, sheet) {
  const [title, ...content] = typeof sheet === "number" ? seat(game, state, sheet) : SHEETS[sheet](game, state);
  const close = iconButton("close", tr("common.close"), () => game.open(null));
  const head = el("header", {}, el("h2", { id: "sheet-title" }, title), close);
  return el("div.sheet", { "data-key": sheet, class: `sheet-${sheet}` }, head, el("div.content", {}, ...content));
}

/** Closes the sheet as it acts. @param {Game} game @param {() => unknown} act */
const closing = (game, act) => () => {
  game.open(null);
  act();
};

/** @type {Record<Exclude<Sheet, number>, (game: Game, state: State) => Content>} */
const SHEETS = {
  menu(game, state) {
    const editor = game.openTurn?.editor;
    /** @param {string} name @param {string} label @param {() => unknown} act @param {boolean} [off] */
    const item = (name, label, act, off) => button(name, closing(game, act), { off }, icon(name), tr(label));
    const isHidden = state.phase === "lobby" || game.showdown?.isOver === false;
    return [
      tr("phone.menu"),
      editor && [
        item("redo", "action.redo", () => editor.redo(), !editor.future.length),
        item("clear", "action.clear", () => editor.send(editor.hand, null), !editor.rows.flat().length),
      ],
      !isHidden && item("crown", "phone.standings", () => game.open("standings")),
      game.endedEvening && !game.showsEvening && item("coin", "phone.evening_result", () => game.showEvening(true)),
      state.real_cards && state.can_free && item("plus", "phone_entry.no_phone", () => game.open("no_phone")),
      item("help", "action.how_to_play", () => game.open("how")),
      item("next", "phone.leave", () => game.open("leave")),
      deckNote(),
      languageButtons(game.changed),
    ];
  },

  emotes(game) {
    const choices = EMOTES.map((emote) => {
      const send = closing(game, () => game.say("emote", { emote }));
      return button(emote, send, {}, emoteFace(emote), tr(`phone_emote.${emote}`));
    });
    return [tr("phone.emotes"), choices];
  },

  hints(game, { natural }) {
    const turn = game.openTurn;
    if (!turn?.hints) return [tr("phone.suggestions")];
    const { declare, suggestions, rough } = turn.hints;
    const choices = suggestions.map(({ play, rows: made, percentages, standing }, place) => {
      const rows = made.map((cards, row) =>
        el(
          "span.shown-row",
          {},
          rowRun(cards),
          !rough && el("small", {}, tr("phone.wins", { chance: percentages[row] })),
        ),
      );
      const ranked = declare && standing === "best" ? "best_rows" : standing;
      const word = tr(`standing.${rough ? "unranked" : ranked}`);
      const take = closing(game, () => turn.layOut(play));
      return button(
        `suggestion-${place}`,
        take,
        { class: "suggestion" },
        el("b", {}, word),
        el("span.shown-rows", {}, rows),
      );
    });
    const takeNatural = closing(game, () => turn.layOut(turn.state.hand.join(" ")));
    return [
      tr("phone.suggestions"),
      declare &&
        natural &&
        button("declare", takeNatural, { class: "primary" }, tr(rough ? "action.declare" : "phone.declare_best")),
      choices,
      el("p.note", {}, tr("arrange.hint_tip")),
    ];
  },

  foul(game) {
    const turn = game.openTurn;
    const foul = turn?.looked?.foul;
    return [
      tr("foul.title"),
      foul && el("p", {}, inLanguage(foul.why)),
      el("p", {}, explanation()?.foul_price),
      button("again", () => game.open(null), { class: "primary" }, tr("foul.set_again")),
      button(
        "anyway",
        closing(game, () => turn?.play()),
        {},
        tr("foul.anyway"),
      ),
    ];
  },

  standings: (game, state) => [tr("phone.standings"), standings(game, state)],

  no_phone: (game, state) => [tr("phone_entry.no_phone"), game.realCards.get()?.peopleWithNoPhone(game, state)],

  how: (_, state) => [tr("action.how_to_play"), howToPlay(state)],

  leave(game, { phase, can_free, real_cards }) {
    const isBetweenMatches = phase === "lobby" || phase === "over";
    const inAMatch = can_free || real_cards ? "phone.leave_open_table" : "phone.leave_match";
    const leave = closing(game, () => game.session.leave());
    return [
      tr("phone.leave"),
      el("p", {}, tr(isBetweenMatches ? "phone.leave_seat" : inAMatch)),
      button("stay", () => game.open(null), { class: "primary" }, tr("phone.stay")),
      button("leave", leave, { off: !game.session.isLive }, tr("phone.leave")),
    ];
  },
};

/** @param {Game} game @param {State} state @param {number} place @returns {Content} */
function seat(game, state, place) {
  const scored = /** @type {Scored} */ (state);
  const buttons = seatButtons(game, state, place);
  const line = el("ul.list", {}, seatLine(state, place, ...buttons));
  if (state.phase !== "result") {
    const { id, ready } = state.seats[place];
    const name = seatName(state.seats[place]);
    const enter = closing(game, () => game.entering?.choose(id));
    const mayEnter = !ready && id !== state.id && state.entering?.may_enter.includes(id);
    return [
      name,
      line,
      mayEnter && button("enter", enter, { "data-wary": true }, tr("phone_entry.enter_for", { name })),
    ];
  }
  const own = seatPlayed(scored);
  if (own === null || isBigTable(state)) {
    return [seatName(playersOf(scored)[place]), allDuels(scored, place), buttons.length > 0 && line];
  }
  const others = place === own ? [...state.seats.keys()].filter((other) => other !== place) : [place];
  return [seatName(state.seats[place]), line, others.map((other) => ownDuel(scored, own, other))];
}
