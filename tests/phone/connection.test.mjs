// A locked phone's socket can look open and carry nothing.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Connection } from "../../resources/phone/connection.js";
import "./page.mjs";

/** Connects, hears one message, and gives the sockets that are opened and a way to let time pass. */
function connected(context) {
  const sockets = [];
  globalThis.WebSocket = class {
    static OPEN = 1;
    readyState = 1;
    sent = [];
    constructor() {
      sockets.push(this);
    }
    send(text) {
      this.sent.push(JSON.parse(text).type);
    }
    hear(type) {
      this.onmessage({ data: JSON.stringify({ type }) });
    }
    close() {}
  };
  context.mock.timers.enable();
  const connection = new Connection({ opened() {}, received() {}, lost() {} });
  context.after(() => connection.stop());
  connection.start();
  sockets[0].hear("state");
  const wait = (milliseconds) => {
    for (let passed = 0; passed < milliseconds; passed += 50) context.mock.timers.tick(50);
  };
  return { sockets, wait };
}

test("a line that has gone dead is replaced within 14 seconds", (context) => {
  const { sockets, wait } = connected(context);
  wait(14_000);
  assert.deepEqual(sockets[0].sent, ["ping"]);
  assert.equal(sockets.length, 2);
});

test("a line that answers its pings is kept", (context) => {
  const { sockets, wait } = connected(context);
  for (let beat = 0; beat < 10; beat++) {
    wait(6000);
    sockets[0].hear("pong");
  }
  assert.equal(sockets.length, 1);
  assert.equal(sockets[0].sent.length, 10);
});

test("a page that comes into view replaces a dead line within 2 seconds", (context) => {
  const { sockets, wait } = connected(context);
  document.dispatchEvent(new Event("visibilitychange"));
  wait(2000);
  assert.equal(sockets.length, 2);
});
