// One WebSocket to the host, opened again for as long as it takes.

/** @import { Message } from "./protocol.js" */

const BEAT = 5000;
const PATIENCE = 8000;
/** A phone that was locked may hold a socket that looks open and is dead, so it gets less time to answer. */
const PATIENCE_ON_WAKING = 1500;
const PAUSES = [250, 500, 1000, 2000, 3000];

export class Connection {
  /** @param {{opened: () => void, received: (message: Message) => void, lost: () => void}} listener */
  constructor(listener) {
    this.listener = listener;
    /** @type {WebSocket | null} */
    this.socket = null;
    this.isWanted = false;
    this.failures = 0;
    this.timer = 0;
    document.addEventListener("visibilitychange", () => this.wake());
    window.addEventListener("pageshow", (event) => event.persisted && this.wake());
    window.addEventListener("online", () => this.wake());
  }

  start() {
    this.drop();
    this.isWanted = true;
    const address = new URL("ws", location.href);
    const socket = new WebSocket(address.href.replace(/^http/, "ws"));
    this.socket = socket;
    socket.onopen = () => this.listener.opened();
    socket.onclose = () => this.retry();
    socket.onmessage = (event) => {
      this.after(BEAT, () => this.ping(PATIENCE));
      const message = JSON.parse(event.data);
      if (message.type === "state") this.failures = 0;
      this.listener.received(message);
    };
    this.after(PATIENCE, () => this.retry());
  }

  /** It does not come back by itself after this. */
  stop() {
    this.isWanted = false;
    this.drop();
  }

  /** Returns whether the line was open. @param {Message} message */
  send(message) {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(message));
    return true;
  }

  /** @private */
  wake() {
    if (!this.isWanted || document.hidden) return;
    if (this.socket?.readyState === WebSocket.OPEN) this.ping(PATIENCE_ON_WAKING);
    else this.start();
  }

  /** @private @param {number} patience */
  ping(patience) {
    this.send({ type: "ping" });
    this.after(patience, () => this.retry());
  }

  /** @private */
  retry() {
    this.drop();
    const pause = PAUSES[Math.min(this.failures++, PAUSES.length - 1)];
    // A tab in the background must not take the seat back from the one that is being looked at.
    this.after(pause, () => document.hidden || this.start());
    this.listener.lost();
  }

  /** @private */
  drop() {
    clearTimeout(this.timer);
    if (this.socket) Object.assign(this.socket, { onopen: null, onclose: null, onmessage: null }).close();
    this.socket = null;
  }

  /** Only one thing is ever awaited. @private @param {number} delay @param {() => void} then */
  after(delay, then) {
    clearTimeout(this.timer);
    this.timer = setTimeout(then, delay);
  }
}
