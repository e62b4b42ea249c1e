// Real cards: the pad, and a round of hands that are tapped in on one phone.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { Entering } from "../../resources/phone/later/entering.js";
import { Pad } from "../../resources/phone/later/pad.js";
import { cardsOf, rowsOf, storage } from "./page.mjs";

const [USUAL, BIG] = [
  { added_suits: 0, jokers: 0 },
  { added_suits: 1, jokers: 2 },
];
const PLAY = "4c 3d 2h | 9s 9d 8c 7h 5s | As Ad Kc Kh Qs";
const [MEI, GRAN] = [11, 12];
const stateOf = (hands = [], more = {}) => ({
  ...{ token: "t", match: 1, round: 3, id: MEI, seat: 0, deck: USUAL, rules: {} },
  entering: { hands, may_enter: [MEI, GRAN] },
  ...more,
});

function pressing(pad, text) {
  for (const card of cardsOf(text.replaceAll("|", ""))) pad.press(card);
  return pad;
}

function enteringAndSent(state = stateOf()) {
  const sent = [];
  const session = { pending: null, send: (message) => sent.push(message) };
  session.deliver = (message) => {
    session.pending = message;
    session.send(message);
  };
  return [new Entering(session, state), sent];
}

beforeEach(() => storage.clear());

test("thirteen taps fill the rows in order, or from the back once that is aimed at", () => {
  assert.deepEqual(pressing(new Pad(USUAL), PLAY).rows, rowsOf(PLAY));
  const pad = new Pad(USUAL);
  pad.aimAt(2);
  assert.deepEqual(pressing(pad, PLAY.split("|").reverse().join(" ")).rows, rowsOf(PLAY));
});

test("a card that is pressed again comes out, and the next one takes its place", () => {
  const pad = pressing(new Pad(USUAL), "4c 3d 2h 9s 9d 3d 3h 8c");
  assert.deepEqual(pad.rows, rowsOf("4c 2h 3h | 9s 9d 8c |"));
});

test("a key gives as many copies as the deck holds, and then takes them all out", () => {
  assert.deepEqual(pressing(new Pad(BIG), "As As Jk Jk Ah Ah").rows, rowsOf("As As Jk | Jk |"));
  assert.deepEqual(pressing(new Pad(BIG), "As As As").taps, []);
  assert.deepEqual(pressing(new Pad(USUAL), "Jk").taps, []);
});

test("a kept draft loses only what makes no sense", () => {
  const taps = [["As", 0], ["As", 0], ["Jk", 1], ["Zz", 1], ["Kd", 7], null, ["Kh", 2]];
  assert.deepEqual(new Pad(USUAL, taps).rows, rowsOf("As || Kh"));
});

test("a draft survives a reload and an undone round, and is gone in the next round", () => {
  enteringAndSent()[0].edit((pad) => pressing(pad, "4c 3d"));
  const rowsIn = (round) => enteringAndSent(stateOf([], { round }))[0].padOf(MEI).rows[0];
  assert.deepEqual([3, 4, 3].map(rowsIn), [["4c", "3d"], [], ["4c", "3d"]]);
});

test("a full hand is described by the host and sent as rows or as a natural", () => {
  const [entering, sent] = enteringAndSent();
  entering.edit((pad) => pressing(pad, PLAY));
  entering.hear({ id: sent[0].id });
  assert.ok(entering.looked);
  entering.confirm(false);
  entering.confirm(true);
  assert.deepEqual(
    sent.slice(1).map(({ type, player, play }) => [type, player, play]),
    [PLAY, PLAY.replaceAll("| ", "")].map((play) => ["enter", MEI, play]),
  );
});

test("a clash brings the hand back, and changing it takes it from the host first", () => {
  const hand = { id: MEI, play: PLAY, clashes: [] };
  const [entering, sent] = enteringAndSent(stateOf([hand]));
  assert.equal(entering.whose, null);
  const clashing = stateOf([{ ...hand, clashes: [{ card: "As", players: [MEI, GRAN] }] }]);
  entering.follow(clashing);
  assert.equal(entering.whose, MEI);
  entering.edit((pad) => pad.remove("As", 2));
  assert.equal(sent.at(-1).type, "take_back");
  // A state from before the host has heard does not put the card back.
  entering.follow(clashing);
  assert.deepEqual(entering.padOf(MEI).rows[2], cardsOf("Ad Kc Kh Qs"));
});

test("somebody who stands by their cards waits, until another card clashes", () => {
  const clashingOn = (card) => stateOf([{ id: MEI, play: PLAY, clashes: [{ card, players: [MEI, GRAN] }] }]);
  const [entering] = enteringAndSent(clashingOn("As"));
  entering.standBy();
  assert.equal(entering.whose, null);
  entering.follow(clashingOn("Kc"));
  assert.equal(entering.whose, MEI);
});

test("the pad of somebody with no phone closes when their hand is entered elsewhere", () => {
  const own = [{ id: MEI, play: PLAY, clashes: [] }];
  const [entering] = enteringAndSent(stateOf(own));
  entering.choose(GRAN);
  assert.deepEqual([entering.whose, entering.padOf(GRAN).taps], [GRAN, []]);
  entering.follow(stateOf([], { entering: { hands: own, may_enter: [MEI] } }));
  assert.equal(entering.whose, null);
});
