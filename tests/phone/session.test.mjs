// What a phone tells the host about itself, at a link that it knows and at a new one.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { Session } from "../../resources/phone/session.js";
import { storage } from "./page.mjs";

const STATE = { type: "state", token: "held", seat: null, seats: [], seconds_left: null };

/** Opens a link. The session's `sent` lists its messages. */
function opened(secret) {
  const session = Object.assign(new Session(secret, () => {}), { sent: [] });
  session.connection = { start: () => session.introduce(), stop() {}, send: (message) => session.sent.push(message) };
  session.resume();
  return session;
}

function seatedAt(secret) {
  const session = opened(secret);
  session.join("Mei", "builtin/fox");
  session.receive(STATE);
  return session;
}

beforeEach(() => storage.clear());

test("every join offers to watch, and names the same device", () => {
  const joins = [seatedAt("one").sent[0], opened("one").sent[0], seatedAt("two").sent[1]];
  assert.match(joins[0].device, /^[\w-]{22,64}$/);
  for (const { watch, device } of joins) assert.deepEqual([watch, device], [true, joins[0].device]);
});

test("a new link is tried with the last token, and then holds it", () => {
  seatedAt("old");
  const session = opened("new");
  assert.deepEqual([session.sent[0].table, session.sent[0].token], ["new", "held"]);
  session.receive(STATE);
  assert.equal(storage.get("thirteen:token:new"), '"held"');
});

test("another table's link asks for a name, with no word of a lost seat", () => {
  seatedAt("old");
  const session = opened("other");
  session.receive({ type: "error", code: "bad_token", about: "join", final: true });
  assert.deepEqual([session.refusal, session.sent.length], [null, 1]);
  session.join("Mei", "builtin/fox");
  assert.deepEqual([session.sent[1].name, session.sent[1].token], ["Mei", undefined]);
  assert.equal(opened("old").sent[0].token, "held");
});

test("real cards show the evening's totals and places, as the big screen does, and dealt cards the match's", () => {
  const score = (id, points, place, rounds) => ({ id, points, place, rounds });
  const state = {
    ...STATE,
    phase: "result",
    seats: [{ id: 1 }, { id: 2 }],
    totals: [5, -5],
    standings: [
      { ...score(1, 5, 1, 1), seat: 0 },
      { ...score(2, -5, 2, 1), seat: 1 },
    ],
    evening: { standings: [score(2, 30, 1, 4), score(3, -10, 2, 3), score(1, -20, 3, 4)] },
  };
  const session = seatedAt("one");
  const told = [];
  session.listeners.set("state", (message) => told.push(message));
  session.receive({ ...state, real_cards: true });
  assert.deepEqual(told, [session.state]);
  assert.deepEqual(session.state.totals, [-20, 30]);
  assert.deepEqual(session.state.standings, [
    { ...score(1, -20, 3, 4), seat: 0 },
    { ...score(2, 30, 1, 4), seat: 1 },
    { ...score(3, -10, 2, 3), seat: null },
  ]);
  session.receive(state);
  assert.deepEqual(session.state, state);
});
