// Starts the page, and draws it again after every change.

import { refreshArt } from "./art.js";
import { all, byId, fill } from "./dom.js";
import { Game } from "./game.js";
import { pressKey } from "./keys.js";
import { lobbyScreen } from "./lobby.js";
import { gliding } from "./motion.js";
import { announce } from "./notices.js";
import { Pointer } from "./pointer.js";
import { isBigTable } from "./protocol.js";
import { resultScreen } from "./result.js";
import { settingScreen } from "./setting.js";
import { sheetContent } from "./sheets.js";
import { ignoreDoubleTaps } from "./taps.js";
import { welcomeScreen } from "./welcome.js";
import { loadLanguage, preferredLanguage } from "./words.js";

const TRY_AGAIN = 2000;
const surface = byId("screen");
const dialog = /** @type {HTMLDialogElement} */ (byId("sheet"));
// A messenger may carry the full stop after a link into it.
const game = new Game(location.hash.match(/^#([\w-]+)/)?.[1] ?? "", draw);

function screen() {
  const state = game.closedAfter ?? game.session.state;
  if (!state) return welcomeScreen(game);
  const evening = (game.showsEvening || game.closedAfter) && game.endedEvening;
  if (evening) return game.endings.screen(({ eveningScreen }) => eveningScreen(game, state, evening));
  if (game.turn) return settingScreen(game, game.turn);
  if (state.entering)
    return game.realCards.screen(({ enteringScreen }) => game.entering && enteringScreen(game, game.entering));
  if (game.showdown) return resultScreen(game, /** @type {import("./protocol.js").Scored} */ (state), game.showdown);
  if (state.phase === "lobby") return lobbyScreen(game, state);
  if (state.phase === "over") return game.endings.screen(({ finaleScreen }) => finaleScreen(game, state));
  return game.watching.screen(({ watchingScreen }) => watchingScreen(game, state));
}

function draw() {
  const [before, focused] = [surface.firstElementChild, document.activeElement];
  describeTable();
  gliding(() => fill(surface, [screen()]));
  drawSheet();
  const isNewScreen = surface.firstElementChild !== before;
  // A live region tells only what changes in it, not what it began with.
  for (const status of isNewScreen ? all("[role=status]:not(.bar *)", surface) : []) {
    announce([...status.childNodes].map((part) => part.textContent).join(" "));
  }
  if (focused?.isConnected && !isNewScreen) return;
  // A card that moves is made anew, and keeps the focus.
  const sameCard = all(`[data-card="${focused?.getAttribute("data-card")}"]`)[0];
  (dialog.open ? all("button", dialog)[0] : (sameCard ?? all("h1", surface)[0])).focus({ preventScroll: true });
}

/** Tells the styles how many seats there are, and whether they or jokers make the screen crowded. */
function describeTable() {
  const { state } = game.session;
  const [seats, isBig] = state ? [state.seats.length, isBigTable(state)] : [0, false];
  surface.classList.toggle("big", isBig);
  surface.style.setProperty("--seats", String(seats));
  surface.style.setProperty("--half", String(Math.ceil(seats / 2)));
  document.documentElement.classList.toggle("crowded", isBig || Boolean(state?.deck.jokers));
}

function drawSheet() {
  const { state } = game.session;
  const content = state && game.sheet !== null ? [sheetContent(game, state, game.sheet)] : [];
  const isOpen = content.length > 0;
  if (isOpen) fill(byId("sheet-body"), content);
  if (isOpen && !dialog.open) dialog.showModal();
  if (!isOpen && dialog.open) dialog.close();
  // All that is outside an open sheet is dimmed, and hidden from screen readers.
  const top = isOpen ? dialog : document.body;
  if (byId("news").parentNode !== top) top.append(byId("news"));
}

async function start() {
  refreshArt(game.session.secret);
  try {
    await loadLanguage(preferredLanguage());
  } catch {
    setTimeout(start, TRY_AGAIN);
    return;
  }
  ignoreDoubleTaps();
  new Pointer(surface, game);
  document.addEventListener("keydown", (event) => pressKey(game, event));
  // Buttons only change the game; this shows what they did.
  document.addEventListener("click", (event) => (event.target === dialog ? game.open(null) : draw()));
  dialog.addEventListener("close", () => dialog.open || game.open(null));
  window.addEventListener("hashchange", () => location.reload());
  game.session.resume();
}

start();
