// Dragging cards, and sweeping across the hand to select several. A tap is an ordinary click.

import { el } from "./dom.js";
import { cardFace } from "./pieces.js";

/** @import { Game } from "./game.js" */
/** @import { Turn } from "./turn.js" */
/** @typedef {{id: number, turn: Turn, card: string, x: number, y: number, inHand: boolean, swept: boolean}} Press */

/** How far a thumb may stray and still have tapped. */
const SLACK = 12;
/** Some browsers end a gesture with a click, this soon after. */
const CLICK_WITHIN = 400;

export class Pointer {
  /** @param {HTMLElement} surface @param {Game} game */
  constructor(surface, game) {
    this.game = game;
    /** @type {Press | null} */
    this.press = null;
    /** The cards as they are carried. @type {HTMLElement | null} */
    this.ghost = null;
    this.gestureEnded = -Infinity;
    const swallow = (/** @type {Event} */ event) =>
      event.timeStamp < this.gestureEnded + CLICK_WITHIN && event.stopPropagation();
    surface.addEventListener("click", swallow, { capture: true });
    surface.addEventListener("pointerdown", (event) => this.down(event));
    window.addEventListener("pointermove", (event) => this.move(event));
    window.addEventListener("pointerup", (event) => this.up(event, true));
    window.addEventListener("pointercancel", (event) => this.up(event, false));
  }

  /** @private @param {PointerEvent} event */
  down(event) {
    this.gestureEnded = -Infinity;
    const turn = this.game.openTurn;
    const { card, inHand } = under(event);
    if (!event.isPrimary || event.button || !card || !turn || turn.isDeclaring) return;
    this.press = { id: event.pointerId, turn, card, x: event.clientX, y: event.clientY, inHand, swept: false };
  }

  /** @private @param {PointerEvent} event */
  move(event) {
    const { press } = this;
    if (press?.id !== event.pointerId) return;
    const { turn } = press;
    const [across, down] = [Math.abs(event.clientX - press.x), Math.abs(event.clientY - press.y)];
    if (!turn.drag && !press.swept && Math.hypot(across, down) < SLACK) return;
    const at = under(event);
    const { selected } = turn.editor;
    if (!turn.drag && press.inHand && at.inHand && (press.swept || across > 2 * down)) {
      const crossed = [press.card, at.card ?? press.card].filter((card) => !selected.includes(card));
      press.swept = true;
      if (!crossed.length) return;
      turn.editor.select([...new Set([...selected, ...crossed])]);
    } else {
      const cards = turn.drag?.cards ?? (selected.includes(press.card) ? selected : [press.card]);
      this.carry(cards, event);
      const onto = cards.length === 1 && at.card !== cards[0] && !(press.inHand && at.inHand) ? at.card : null;
      if (turn.drag && turn.drag.row === at.row && turn.drag.onto === onto) return;
      turn.drag = { cards, row: at.row, onto };
    }
    this.game.changed();
  }

  /** @private @param {string[]} cards @param {PointerEvent} event */
  carry(cards, event) {
    this.ghost ??= document.body.appendChild(
      el(
        "div.ghost",
        {},
        cards.map((card) => el("span.slot", { "data-carried": card }, cardFace(card))),
      ),
    );
    this.ghost.style.transform = `translate(${event.clientX}px, ${event.clientY}px)`;
  }

  /** @private @param {PointerEvent} event @param {boolean} isDropped */
  up(event, isDropped) {
    const { press } = this;
    if (press?.id !== event.pointerId) return;
    this.press = null;
    const { turn } = press;
    const { drag } = turn;
    if (drag || press.swept) this.gestureEnded = event.timeStamp;
    if (!drag) return;
    turn.drag = null;
    if (isDropped && turn === this.game.openTurn) {
      const at = under(event);
      // A thumb that slipped, but never left its card, meant to tap it.
      if (at.card === press.card) turn.editor.tap(press.card);
      else if (drag.row !== null || at.inHand) turn.editor.send(drag.cards, drag.row, drag.onto);
    }
    // While the ghost is still there, the cards glide from it.
    this.game.changed();
    this.ghost?.remove();
    this.ghost = null;
  }
}

/** @param {PointerEvent} event */
function under({ clientX, clientY }) {
  const element = document.elementFromPoint(clientX, clientY);
  const row = element?.closest("[data-row]")?.getAttribute("data-row");
  return {
    card: element?.closest("[data-card]")?.getAttribute("data-card") ?? null,
    row: row ? Number(row) : null,
    inHand: Boolean(element?.closest(".hand")),
  };
}
