// Passing news, shown for a moment and told to a screen reader.

import { byId, el } from "./dom.js";

const SHOWN_FOR = 3500;
const MOST = 3;

/** @param {string} text */
export function announce(text) {
  if (!text.trim()) return;
  const log = byId("spoken");
  log.append(el("p", {}, text));
  while (log.childElementCount > MOST) log.firstElementChild?.remove();
}

/** @param {string} text @param {{kind?: string, before?: Node[]}} [how] */
export function notify(text, { kind, before = [] } = {}) {
  const stack = byId("notices");
  const notice = el("p.notice", { class: kind }, before, el("span", {}, text));
  stack.append(notice);
  while (stack.childElementCount > MOST) stack.firstElementChild?.remove();
  setTimeout(() => notice.remove(), SHOWN_FOR);
  announce(text);
}

/** For news that the table waits for. The phone shakes where it can. @param {string} text */
export function alertPlayer(text) {
  notify(text, { kind: "nudge" });
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 80, 120]);
}
