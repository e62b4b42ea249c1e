// Cards glide from where they were to where they are.

import { all } from "./dom.js";

const GLIDE = { duration: 190, easing: "ease-out" };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export const prefersStillness = () => stillness.matches;

/** @param {() => void} change */
export function gliding(change) {
  const before = new Map(
    all("[data-card], [data-carried]").map((slot) => [
      slot.dataset.card ?? slot.dataset.carried,
      slot.getBoundingClientRect(),
    ]),
  );
  const isCarrying = all(".lifted").length > 0;
  change();
  if (prefersStillness() || (isCarrying && all(".lifted").length > 0)) return;
  all("[data-card]").forEach((slot, place) => {
    const [from, to] = [before.get(slot.dataset.card), slot.getBoundingClientRect()];
    // The face moves and its button does not, so a quick second tap lands where the card will be.
    const face = /** @type {HTMLElement} */ (slot.firstElementChild);
    if (!from) {
      const dealt = { transform: "translateY(-45vh) rotate(-20deg)", opacity: 0, offset: 0 };
      face.animate([dealt], { ...GLIDE, duration: 320, delay: place * 28, fill: "backwards" });
    } else if (Math.hypot(from.x - to.x, from.y - to.y) > 1) {
      face.animate([{ transform: `translate(${from.x - to.x}px, ${from.y - to.y}px)`, offset: 0 }], GLIDE);
    }
  });
}
