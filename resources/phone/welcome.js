// Before the table: a name and an avatar, the wait for the host, or the reason that there is no seat.

import { el } from "./dom.js";
import { keep, recallText } from "./keep.js";
import { refusalText } from "./phrasing.js";
import { BUILT_IN, button, languageButtons, primaryButton } from "./pieces.js";
import { MAX_NAME } from "./protocol.js";
import { gameTitle, keysOf, tr } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Game } from "./game.js" */

/** These are put right by joining anew, so they are told on the form. */
const ON_THE_FORM = ["bad_token", "bad_name", "table_full", "removed"];
let name = recallText("name");
let face = recallText("avatar");

/** @param {Game} game */
export function welcomeScreen(game) {
  const { session } = game;
  const { refusal } = session;
  if (!session.secret) return plain("no-link", tr("phone.no_link"));
  if (refusal && !ON_THE_FORM.includes(refusal.code)) {
    const isKept = refusal.code === "replaced" || refusal.code === "left";
    const again = primaryButton(tr(isKept ? "phone.play_here" : "phone.try_again"), () => session.resume());
    return plain("refused", refusalText(refusal), again);
  }
  if (session.isConnecting) {
    return plain("connecting", tr(session.isLost ? "phone.no_answer" : "phone.connecting"), el("span.spinner"));
  }
  return form(game);
}

/** @param {string} key @param {string} text @param {Child} [more] */
function plain(key, text, more) {
  const told = el("p.told", { role: "status" }, text);
  return el("div.screen.plain", { "data-key": key }, title(), told, more);
}

function title() {
  const logo = el("img.logo", { src: "icon.svg", alt: "" });
  return el("header.title", {}, logo, el("h1", { tabindex: -1 }, gameTitle()));
}

/** @param {Game} game */
function form({ session, changed }) {
  const faces = keysOf("avatar");
  if (!faces.includes(face)) face = faces[Math.floor(Math.random() * faces.length)];
  const field = el("input", {
    id: "name",
    value: name,
    maxlength: MAX_NAME,
    autocomplete: "nickname",
    enterkeyhint: "go",
    placeholder: tr("phone.your_name"),
    "aria-label": tr("phone.your_name"),
    oninput: (event) => {
      name = /** @type {HTMLInputElement} */ (event.target).value;
    },
  });
  const choices = faces.map((id) => {
    const choose = () => {
      face = id;
    };
    const told = { "aria-label": tr(`avatar.${id}`), "aria-pressed": id === face };
    return button(id, choose, { class: `avatar avatar-${id}`, ...told });
  });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    keep("name", name.trim());
    keep("avatar", face);
    // A child who cannot type yet goes by the avatar.
    session.join(name.trim() || tr(`avatar.${face}`), BUILT_IN + face);
  };
  return el(
    "form.screen.welcome",
    { "data-key": "welcome", onsubmit },
    title(),
    el("p.told", { role: "status", class: session.refusal && "bad" }, greeting(session.refusal)),
    el("div.who", {}, el("span.avatar", { class: `avatar-${face}` }), field),
    el("div.faces", { role: "group", "aria-label": tr("player.avatar") }, choices),
    el("button.primary", { type: "submit" }, tr("phone.join")),
    languageButtons(changed),
  );
}

/** @param {import("./protocol.js").Refusal | null} refusal */
const greeting = (refusal) => (refusal ? refusalText(refusal) : tr("welcome.tagline"));
