// The screen on which a hand is set.

import { classes, el } from "./dom.js";
import { copyNumber, faceOf, room, rowOf } from "./draft.js";
import { naturalMeaning } from "./explained.js";
import { seatStrip, topBar } from "./header.js";
import { cardName, madeName } from "./phrasing.js";
import { button, cardFace, icon, iconButton, primaryButton } from "./pieces.js";
import { JOKER, ownSeat, ROW_SIZES, ROWS, roundKey } from "./protocol.js";
import { turnNote } from "./turns.js";
import { waitingList } from "./waiting.js";
import { inLanguage, tr } from "./words.js";

/** @import { Game } from "./game.js" */
/** @import { Card, Natural } from "./protocol.js" */
/** @import { Turn } from "./turn.js" */

/** More cards than this go in two lines, so that each is wide enough for a thumb. */
const MOST_IN_A_LINE = 8;

/** @param {Game} game @param {Turn} turn */
export function settingScreen(game, turn) {
  const { state } = turn;
  const isOpen = turn.played === null;
  const [kind, text] = message(game, turn);
  const rows = ROWS.map((_, row) => rowPanel(turn, row));
  // A natural takes the place of the hints, so that the cards keep their room.
  const offer = isOpen && kind !== "bad" && state.natural && declareButton(turn, state.natural);
  return el(
    "div.screen.setting",
    {
      "data-key": `setting ${roundKey(state)}`,
      class: classes({
        open: isOpen && !turn.isDeclaring,
        natural: turn.showsNatural,
        offering: state.natural,
        wild: state.hand.includes(JOKER),
      }),
    },
    topBar(game, state),
    seatStrip(game, state),
    el("div.rows", {}, rows),
    el("div.message", { role: "status" }, offer || el("p", { class: kind }, text)),
    isOpen ? [categories(turn), hand(turn), tools(game, turn)] : [waitingList(game, state), turnNote(state)],
  );
}

/** @param {Game} game @param {Turn} turn @returns {[kind: string, text: string]} */
function message(game, turn) {
  const { editor, state, looked } = turn;
  if (state.played !== null) return ["", tr(ownSeat(state)?.stood_in ? "phone.stood_in" : "arrange.waiting")];
  if (turn.played !== null || turn.isConfirming) return ["", tr("phone.sending")];
  if (editor.notice) return ["bad", editor.notice];
  if (looked?.foul && !editor.selected.length) return ["bad", inLanguage(looked.foul.why)];
  if (!game.session.isLive) return ["", tr("phone.offline")];
  if (editor.selected.length) {
    const isFromRow = editor.selected.length === 1 && rowOf(editor.rows, editor.selected[0]) !== null;
    return ["", tr(isFromRow ? "phone.hint_swap" : "phone.hint_place")];
  }
  if (looked?.note && editor.loose.length) return ["remark", inLanguage(looked.note)];
  if (!editor.loose.length) return looked ? ["good", tr("phone.hint_ready")] : ["", ""];
  return ["", tr("phone.hint_pick")];
}

/** @param {Turn} turn @param {number} row */
function rowPanel(turn, row) {
  const { editor, drag } = turn;
  const key = ROWS[row];
  const named = turn.named(row);
  const { cards, category, bonus } = named;
  const isOpen = turn.played === null && !turn.isDeclaring;
  const foul = turn.looked?.foul;
  const fault = foul?.stronger === key ? "too_strong" : foul?.weaker === key ? "too_weak" : "";
  const moving = drag?.cards ?? editor.selected;
  const arriving = moving.filter((card) => !cards.includes(card)).length;
  const fits = arriving > 0 && (arriving <= room(editor.rows, row) || moving.length === ROW_SIZES[row]);
  const made = category ? madeName(named) : cards.length ? "" : tr(`row.${key}_rank`);
  const note = fault ? tr(`arrange.${fault}`) : bonus ? tr("phone.bonus", { n: bonus }) : "";
  const label = button(
    "label",
    () => (editor.selected.length ? editor.send(editor.selected, row) : editor.select(cards)),
    { class: "label", off: !isOpen, "aria-description": arriving ? tr("phone.put_here") : null },
    el("b", {}, tr(`row.${key}`)),
    el("span.made", { class: classes({ vacant: !category }) }, made),
    el("small", {}, note),
  );
  const slots = Array.from({ length: ROW_SIZES[row] }, (_, place) =>
    cards[place]
      ? cardButton(turn, cards[place], named.stands_for?.[place])
      : el("span.slot.vacant", { "data-key": place }),
  );
  const clear = iconButton("close", tr("action.clear_row"), () => editor.send(cards, null));
  /** @param {Event} event */
  const onclick = (event) => {
    if (isOpen && !(/** @type {Element} */ (event.target).closest("button"))) editor.send(editor.selected, row);
  };
  const look = classes({ foul: fault, fits: isOpen && fits, aimed: drag?.row === row && arriving });
  return el(
    "div.row",
    { "data-key": key, "data-row": row, class: look, role: "group", "aria-label": tr(`row.${key}`), onclick },
    label,
    el("div.cards", { class: classes({ empty: !cards.length }) }, slots),
    isOpen && cards.length > 0 && clear,
  );
}

/** @param {Turn} turn @param {Card} card @param {Card} [standsFor] */
function cardButton(turn, card, standsFor) {
  const { editor, drag, state } = turn;
  const off = turn.played !== null || turn.isDeclaring;
  const look = {
    slot: true,
    lifted: drag?.cards.includes(card),
    aimed: drag?.onto === card,
    horsed: faceOf(card) === state.rules.horse,
  };
  const n = copyNumber(card);
  const name = n > 1 ? tr("spoken.copy", { card: cardName(card, standsFor), n }) : cardName(card, standsFor);
  const told = { "aria-label": name, "aria-pressed": editor.selected.includes(card) };
  return button(
    card,
    () => editor.tap(card),
    { class: classes(look), "data-card": card, off, ...told },
    cardFace(card, standsFor),
  );
}

/** @param {Turn} turn */
function categories(turn) {
  const offers = Object.entries((turn.looked ?? turn.latest)?.offers ?? {});
  const finders = offers.map(([category, found]) => {
    const name = tr(`category.${category}`);
    const told = { off: !found.length, "aria-label": tr("arrange.find", { category: name }) };
    return button(category, () => turn.find(category), told, name);
  });
  return el(
    "div.categories",
    { style: `--across: ${Math.max(4, Math.ceil(offers.length / 2))}` },
    turn.isDeclaring ? [] : finders,
  );
}

/** @param {Turn} turn @param {Natural} natural */
function declareButton(turn, { kind, points }) {
  const offer = el("span", {}, tr("arrange.natural_note", { name: tr(`natural.${kind}`), n: points }));
  const choice = el("b", {}, tr(turn.isDeclaring ? "arrange.decline" : "action.declare"));
  return button("declare", () => turn.toggleDeclaring(), { class: "declare" }, offer, choice);
}

/** @param {Turn} turn */
function hand(turn) {
  const { editor } = turn;
  const cards = turn.isDeclaring ? [] : editor.loose;
  const first = cards.length > MOST_IN_A_LINE ? Math.ceil(cards.length / 2) : cards.length;
  const lines = [cards.slice(0, first), cards.slice(first)].filter((line) => line.length);
  const fromRows = editor.selected.filter((card) => !cards.includes(card));
  const note = turn.looked?.note;
  const takeBack = () => editor.send(fromRows, null);
  /** @param {Card[]} line */
  const lineOf = (line) => line.map((card) => cardButton(turn, card));
  /** @param {Event} event */
  const onclick = (event) => {
    if (!(/** @type {Element} */ (event.target).closest("button"))) editor.send(editor.selected, null);
  };
  return el(
    "div.hand",
    { role: "group", "aria-label": tr("phone.hand"), onclick: editor.selected.length ? onclick : null },
    lines.map((line) => el("div.line", {}, lineOf(line))),
    fromRows.length > 0 && button("back", takeBack, { class: "take-back" }, icon("clear"), tr("phone.take_back")),
    turn.isDeclaring && el("p.means", {}, naturalMeaning(turn.state.natural?.kind ?? "")),
    // With every card placed, the note has the hand's room, and can stand beside a foul that it explains.
    note && !cards.length && !fromRows.length && el("p.means", { role: "status" }, inLanguage(note)),
  );
}

/** @param {Game} game @param {Turn} turn */
function tools(game, turn) {
  const { editor, isDeclaring } = turn;
  const isFoul = Boolean(turn.looked?.foul);
  const isSet = !editor.loose.length;
  const isBarred = !isDeclaring && (!isSet || (isFoul && !turn.state.rules.foul));
  const label = isDeclaring ? "arrange.declare" : isFoul && !isBarred ? "arrange.confirm_foul" : "arrange.confirm";
  const [, middle, back] = editor.rows;
  const sorting = editor.bySuit ? "arrange.sort_by_rank" : "arrange.sort_by_suit";
  /** @param {string} name @param {string} tip @param {() => unknown} act @param {boolean} [off] */
  const tool = (name, tip, act, off = false) => {
    const attributes = { class: "square", title: tr(tip), off: off || isDeclaring };
    return button(name, act, attributes, icon(name), el("span", {}, tr(`phone_tool.${name}`)));
  };
  return el(
    "footer.tools",
    {},
    tool("undo", "action.undo", () => editor.undo(), !editor.past.length),
    !isSet && tool("sort", sorting, () => editor.sort()),
    isSet && tool("clear", "action.clear", () => editor.send(editor.hand, null)),
    tool("swap", "action.swap_rows", () => editor.swapRows(), !middle.length && !back.length),
    turn.state.hints && tool("wand", "action.hint", () => game.showHints()),
    primaryButton(tr(label), () => game.confirm(), isBarred),
  );
}
