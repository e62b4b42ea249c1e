// Starts the page, and draws it again after every change.

import { refreshArt } from "./art.js";
import { all, byId, fill } from "./dom.js";
import { finaleScreen } from "./finale.js";
import { Game } from "./game.js";
import { pressKey } from "./keys.js";
import { lobbyScreen } from "./lobby.js";
import { gliding } from "./motion.js";
import { Pointer } from "./pointer.js";
import { resultScreen } from "./result.js";
import { settingScreen } from "./setting.js";
import { sheetContent } from "./sheets.js";
import { welcomeScreen } from "./welcome.js";
import { loadLanguage, preferredLanguage } from "./words.js";

const TRY_AGAIN = 2000;
const surface = byId("screen");
const dialog = /** @type {HTMLDialogElement} */ (byId("sheet"));
// A messenger may carry the full stop after a link into it.
const game = new Game(location.hash.match(/^#([\w-]+)/)?.[1] ?? "", draw);

function screen() {
  const { state } = game.session;
  if (!state) return welcomeScreen(game);
  if (game.turn) return settingScreen(game, game.turn);
  if (game.showdown) return resultScreen(game, /** @type {import("./protocol.js").Scored} */ (state), game.showdown);
  return state.phase === "over" ? finaleScreen(game, state) : lobbyScreen(game, state);
}

function draw() {
  const { state } = game.session;
  const [before, focused] = [surface.firstElementChild, document.activeElement];
  gliding(() => fill(surface, [screen()]));
  if (state && game.sheet !== null) {
    fill(dialog, [sheetContent(game, state, game.sheet)]);
    if (!dialog.open) dialog.showModal();
  } else if (dialog.open) dialog.close();

  if (dialog.open) {
    if (!focused?.isConnected) all("button", dialog)[0].focus();
  } else if (surface.firstElementChild !== before) all("h1", surface)[0].focus();
  else if (focused && !focused.isConnected) {
    // A card that moves is made anew, and keeps the focus.
    (all(`[data-card="${focused.getAttribute("data-card")}"]`)[0] ?? all("h1", surface)[0]).focus({
      preventScroll: true,
    });
  }
}

async function start() {
  refreshArt(game.session.secret);
  try {
    await loadLanguage(preferredLanguage());
  } catch {
    setTimeout(start, TRY_AGAIN);
    return;
  }
  new Pointer(surface, game);
  document.addEventListener("keydown", (event) => pressKey(game, event));
  // Buttons only change the game; this shows what they did.
  document.addEventListener("click", (event) => (event.target === dialog ? game.open(null) : draw()));
  dialog.addEventListener("close", () => dialog.open || game.open(null));
  window.addEventListener("hashchange", () => location.reload());
  game.session.resume();
}

start();
