// Drops the second half of a double tap on anything that is marked `data-wary`, or that comes up in its place.

const WITHIN = 400;
const NEAR = 24;

export function ignoreDoubleTaps() {
  let last = { time: -Infinity, x: 0, y: 0, isWary: false };
  /** @param {MouseEvent} event */
  const look = (event) => {
    // A key or a screen reader clicks with no count.
    if (!event.detail) return;
    const isWary = /** @type {Element} */ (event.target).closest("[data-wary]") !== null;
    const tap = { time: event.timeStamp, x: event.clientX, y: event.clientY, isWary };
    const isSecond = tap.time - last.time < WITHIN && Math.hypot(tap.x - last.x, tap.y - last.y) < NEAR;
    if (isSecond && (isWary || last.isWary)) event.stopPropagation();
    else last = tap;
  };
  window.addEventListener("click", look, { capture: true });
}
