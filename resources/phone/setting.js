// The screen on which a hand is set.

import { classes, el } from "./dom.js";
import { room, rowOf } from "./draft.js";
import { seatStrip, topBar } from "./header.js";
import { cardName, foulReason } from "./phrasing.js";
import { button, cardFace, icon, iconButton, primaryButton } from "./pieces.js";
import { ROW_SIZES, ROWS, roundKey } from "./protocol.js";
import { waitingList } from "./waiting.js";
import { tr } from "./words.js";

/** @import { Game } from "./game.js" */
/** @import { Card } from "./protocol.js" */
/** @import { Turn } from "./turn.js" */

/** More cards than this go in two lines, so that each is wide enough for a thumb. */
const MOST_IN_A_LINE = 8;

/** @param {Game} game @param {Turn} turn */
export function settingScreen(game, turn) {
  const { state } = turn;
  const isOpen = turn.played === null;
  const [kind, text] = message(game, turn);
  return el(
    "div.screen.setting",
    {
      "data-key": `setting ${roundKey(state)}`,
      class: classes({ open: isOpen && !turn.isDeclaring, natural: turn.showsNatural }),
    },
    topBar(game, state),
    seatStrip(game, state),
    el(
      "div.rows",
      {},
      ROWS.map((_, row) => rowPanel(turn, row)),
    ),
    el("p.message", { role: "status", class: kind }, text),
    isOpen ? [categories(turn), hand(turn), tools(game, turn)] : waitingList(game, state),
  );
}

/** @param {Game} game @param {Turn} turn @returns {[kind: string, text: string]} */
function message(game, turn) {
  const { editor, state, looked } = turn;
  if (state.played !== null) return ["", tr(state.seats[state.seat].stood_in ? "phone.stood_in" : "arrange.waiting")];
  if (turn.played !== null) return ["", tr("phone.sending")];
  if (turn.isDeclaring) return ["good", tr(`natural_means.${state.natural?.kind}`)];
  if (editor.notice) return ["bad", editor.notice];
  if (looked?.foul && !editor.selected.length) return ["bad", foulReason(looked.foul)];
  if (!game.session.isLive) return ["", tr("phone.offline")];
  if (editor.selected.length) {
    return [
      "",
      tr(editor.selected.some((card) => rowOf(editor.rows, card) === null) ? "phone.hint_place" : "phone.hint_swap"),
    ];
  }
  if (!editor.loose.length) return looked ? ["good", tr("phone.hint_ready")] : ["", ""];
  return ["", tr("phone.hint_pick")];
}

/** @param {Turn} turn @param {number} row */
function rowPanel(turn, row) {
  const { editor, drag } = turn;
  const key = ROWS[row];
  const { cards, category, bonus } = turn.named(row);
  const isOpen = turn.played === null && !turn.isDeclaring;
  const foul = turn.looked?.foul;
  const fault = foul?.stronger === key ? "too_strong" : foul?.weaker === key ? "too_weak" : "";
  const moving = drag?.cards ?? editor.selected;
  const arriving = moving.filter((card) => !cards.includes(card)).length;
  const fits = arriving > 0 && (arriving <= room(editor.rows, row) || moving.length === ROW_SIZES[row]);
  const made = category ? tr(`category.${category}`) : cards.length ? "" : tr(`row.${key}_rank`);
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
    cards[place] ? cardButton(turn, cards[place]) : el("span.slot.vacant", { "data-key": place }),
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
    el("div.cards", {}, slots),
    isOpen && cards.length > 0 && clear,
  );
}

/** @param {Turn} turn @param {Card} card */
function cardButton(turn, card) {
  const { editor, drag, state } = turn;
  const off = turn.played !== null || turn.isDeclaring;
  const look = {
    slot: true,
    lifted: drag?.cards.includes(card),
    aimed: drag?.onto === card,
    horsed: card === state.rules.horse,
  };
  const told = { "aria-label": cardName(card), "aria-pressed": editor.selected.includes(card) };
  return button(
    card,
    () => editor.tap(card),
    { class: classes(look), "data-card": card, off, ...told },
    cardFace(card),
  );
}

/** @param {Turn} turn */
function categories(turn) {
  const { natural } = turn.state;
  const offers = Object.entries((turn.looked ?? turn.latest)?.offers ?? {});
  const finders = offers.map(([category, found]) => {
    const name = tr(`category.${category}`);
    const told = { off: !found.length, "aria-label": tr("arrange.find", { category: name }) };
    return button(category, () => turn.find(category), told, name);
  });
  if (!natural) return el("div.finding", {}, el("div.categories", {}, finders));
  const offer = tr("arrange.natural_note", { name: tr(`natural.${natural.kind}`), n: natural.points });
  const choice = el("b", {}, tr(turn.isDeclaring ? "arrange.decline" : "arrange.declare"));
  const declare = button("declare", () => turn.toggleDeclaring(), { class: "declare" }, el("span", {}, offer), choice);
  return el("div.finding", {}, !turn.isDeclaring && el("div.categories", {}, finders), declare);
}

/** @param {Turn} turn */
function hand(turn) {
  const { editor } = turn;
  const cards = turn.isDeclaring ? [] : editor.loose;
  const first = cards.length > MOST_IN_A_LINE ? Math.ceil(cards.length / 2) : cards.length;
  const lines = [cards.slice(0, first), cards.slice(first)].filter((line) => line.length);
  const fromRows = editor.selected.filter((card) => !cards.includes(card));
  const takeBack = button(
    "back",
    () => editor.send(fromRows, null),
    { class: "take-back" },
    icon("clear"),
    tr("phone.take_back"),
  );
  /** @param {Event} event */
  const onclick = (event) => {
    if (!(/** @type {Element} */ (event.target).closest("button"))) editor.send(editor.selected, null);
  };
  return el(
    "div.hand",
    {
      role: "group",
      "aria-label": tr("phone.hand"),
      style: `--count: ${first}`,
      onclick: editor.selected.length ? onclick : null,
    },
    lines.map((line) =>
      el(
        "div.line",
        {},
        line.map((card) => cardButton(turn, card)),
      ),
    ),
    fromRows.length > 0 && takeBack,
  );
}

/** @param {Game} game @param {Turn} turn */
function tools(game, turn) {
  const { editor, isDeclaring } = turn;
  const isFoul = Boolean(turn.looked?.foul);
  const isBarred = !isDeclaring && (editor.loose.length > 0 || (isFoul && !turn.state.rules.foul));
  const label = isDeclaring ? "arrange.declare" : isFoul && !isBarred ? "arrange.confirm_foul" : "arrange.confirm";
  const [, middle, back] = editor.rows;
  const isSet = !editor.loose.length;
  return el(
    "footer.tools",
    {},
    iconButton("undo", tr("action.undo"), () => editor.undo(), !editor.past.length),
    isSet
      ? iconButton("clear", tr("action.clear"), () => editor.send(editor.hand, null), isDeclaring)
      : iconButton(
          "sort",
          tr(editor.bySuit ? "arrange.sort_by_rank" : "arrange.sort_by_suit"),
          () => editor.sort(),
          isDeclaring,
        ),
    iconButton("swap", tr("action.swap_rows"), () => editor.swapRows(), isDeclaring || !(middle.length + back.length)),
    turn.state.hints && iconButton("wand", tr("action.hint"), () => game.showHints()),
    primaryButton(tr(label), () => game.confirm(), isBarred),
  );
}
