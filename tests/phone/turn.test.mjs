// The host prints two copies of a card alike, and the page tells them apart.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { Turn } from "../../resources/phone/turn.js";
import { cardsOf, rowsOf, storage } from "./page.mjs";

const HAND = cardsOf("As As Ah Kd Qd 9h 9h 9c 6d 5s 4c 3d 2c");
const PLAY = "As Kd Qd | 6d 5s 4c 3d 2c | 9h 9h 9c As Ah";

function turnAndSent(context) {
  const sent = [];
  const session = { secret: "s", pending: null, send: (message) => sent.push(message) };
  session.deliver = (message) => {
    session.pending = message;
    session.send(message);
  };
  const turn = new Turn(session, { hand: HAND, round: 1, played: null, natural: null });
  context.after(() => turn.close());
  return [turn, sent];
}

const answer = (asked, offers = {}) => ({
  id: asked.id,
  rows: asked.rows.map((cards) => ({ cards, category: cards.length ? "pair" : null })),
  foul: null,
  offers,
});

beforeEach(() => storage.clear());

test("the host is asked about plain cards, and its answer names the copies that lie there", (context) => {
  const [turn, sent] = turnAndSent(context);
  turn.editor.send(["As2", "Ah"], 0);
  assert.deepEqual(sent[0].rows, [["As", "Ah"], [], []]);
  turn.hear(answer(sent[0]));
  assert.deepEqual(turn.named(0), { cards: ["As2", "Ah"], category: "pair" });
});

test("a category's button selects the copies that are still in the hand", (context) => {
  const [turn, sent] = turnAndSent(context);
  turn.editor.send(["As"], 0);
  turn.hear(answer(sent[0], { full_house: [cardsOf("9h 9h 9c As Ah")] }));
  turn.find("full_house");
  assert.deepEqual(turn.editor.selected, cardsOf("9h 9h2 9c As2 Ah"));
});

test("a play is sent with no copy marks, and its cards stay where they lie", (context) => {
  const [turn, sent] = turnAndSent(context);
  turn.editor.send(["As2"], 0);
  turn.layOut(PLAY);
  turn.play();
  assert.equal(sent.at(-1).play, PLAY);
  assert.deepEqual(turn.rows, rowsOf("As2 Kd Qd | 6d 5s 4c 3d 2c | 9h 9h2 9c As Ah"));
});
