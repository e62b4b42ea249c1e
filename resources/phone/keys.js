// The keys of the game's window, for a tablet with a keyboard or a browser on a computer.

import { all } from "./dom.js";

/** @import { Game } from "./game.js" */

/** @type {Record<string, [across: number, down: number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Game} game @param {KeyboardEvent} event */
export function pressKey(game, event) {
  const act = game.sheet === null && game.session.state && !event.altKey ? actionOf(game, event) : undefined;
  if (!act) return;
  event.preventDefault();
  act();
  game.changed();
}

/** @param {Game} game @param {KeyboardEvent} event @returns {(() => unknown) | undefined} */
function actionOf(game, { key, ctrlKey, metaKey, shiftKey, repeat }) {
  const turn = game.openTurn;
  if (key === "Enter" && !document.activeElement?.matches("button")) {
    return () => repeat || (turn ? game.confirm() : all("[data-key=primary]")[0]?.click());
  }
  if (!turn) return undefined;
  const { editor } = turn;
  const letter = key.toLowerCase();
  if (ctrlKey || metaKey)
    return { z: () => (shiftKey ? editor.redo() : editor.undo()), y: () => editor.redo() }[letter];
  if (key in ARROWS) return () => step(...ARROWS[key]);
  const focused = document.activeElement?.getAttribute("data-card");
  const marked = editor.selected.length || !focused ? editor.selected : [focused];
  return {
    1: () => editor.send(marked, 0),
    2: () => editor.send(marked, 1),
    3: () => editor.send(marked, 2),
    0: () => editor.send(marked, null),
    escape: () => editor.select([]),
    s: () => editor.sort(),
    w: () => editor.swapRows(),
    v: () => turn.toggleDeclaring(),
    i: () => game.showHints(),
    a: () => game.arrange(),
  }[letter];
}

/** Moves the focus among the cards. @param {number} across @param {number} down */
function step(across, down) {
  const lines = all(".row .cards, .hand .line")
    .map((line) => all("[data-card]", line))
    .filter((line) => line.length);
  const cards = lines.flat();
  const focused = cards.find((card) => card === document.activeElement);
  if (!focused) (all(".hand [data-card]")[0] ?? cards[0]).focus();
  else if (across) cards[cards.indexOf(focused) + across]?.focus();
  else {
    const at = lines.findIndex((line) => line.includes(focused));
    const next = lines[at + down];
    next?.[Math.min(lines[at].indexOf(focused), next.length - 1)].focus();
  }
}
