// The page's hand editor, held to the same cases as the window's. EDITOR_CASES may name another file of them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { beforeEach, test } from "node:test";

import { keyOf, rowOf, rowsKey } from "../../resources/phone/draft.js";
import { Editor } from "../../resources/phone/editor.js";
import { cardsOf, rowsOf, storage } from "./page.mjs";

const file = process.env.EDITOR_CASES ?? new URL("../core/editor_cases.json", import.meta.url);
const { hands, cases } = JSON.parse(readFileSync(file, "utf-8"));
const PLACES = { hand: null, front: 0, middle: 1, back: 2 };
const MOVES = {
  send: (editor, cards, place) => editor.send(cardsOf(cards), PLACES[place]),
  drop: (editor, cards, onto) => editor.send(cardsOf(cards), rowOf(editor.rows, onto), onto),
  tap: (editor, card) => editor.tap(card),
  select: (editor, cards) => editor.select(cardsOf(cards)),
  cycle: (editor, choices) => editor.cycle(choices.split(",").filter(Boolean).map(cardsOf)),
  set_as: (editor, play) => editor.setAs(rowsOf(play)),
  swap_rows: (editor) => editor.swapRows(),
  sort: (editor) => editor.sort(),
  undo: (editor) => editor.undo(),
  redo: (editor) => editor.redo(),
};

const editorFor = (hand) => new Editor(cardsOf(hands[hand]), "draft", () => {});

function roomIn(notice) {
  if (!notice) return undefined;
  return notice === "arrange.row_full" ? 0 : Number(notice.match(/^arrange\.no_room (\d)/)[1]);
}

beforeEach(() => storage.clear());

for (const { name, hand, moves, rows, selected = "", loose, refused_with_room } of cases) {
  test(name, () => {
    const editor = editorFor(hand);
    for (const [move, ...details] of moves) {
      editor.notice = "";
      MOVES[move](editor, ...details);
    }
    assert.equal(rowsKey(editor.rows), rowsKey(rowsOf(rows)));
    assert.equal(keyOf(editor.selected), keyOf(cardsOf(selected)));
    assert.equal(roomIn(editor.notice), refused_with_room);
    if (loose !== undefined) assert.deepEqual(editor.loose, cardsOf(loose));
  });
}

test("rows with copies outlast a reload, and are not laid on another hand", () => {
  editorFor("copies").send(["As2", "9h"], 0);
  assert.deepEqual(editorFor("copies").rows, [["As2", "9h"], [], []]);
  assert.deepEqual(editorFor("plain").rows, [[], [], []]);
});
