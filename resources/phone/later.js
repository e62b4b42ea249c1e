// Fetches the screens in later/, which a first hand does not need, when one is first wanted.

import { el } from "./dom.js";
import { primaryButton } from "./pieces.js";
import { tr } from "./words.js";

/**
 * Gives a script's exports once it and its styles have come, and until then a screen to show in their place.
 * @template T
 */
export class Later {
  /** @param {string} styles @param {() => Promise<T>} script @param {() => void} changed */
  constructor(styles, script, changed) {
    this.styles = styles;
    this.script = script;
    this.changed = changed;
    /** @type {T | null} */
    this.exports = null;
    this.isAsked = false;
    this.hasFailed = false;
  }

  /** Starts to fetch it, the first time. Null until it has come. */
  get() {
    if (!this.isAsked) this.fetch();
    return this.exports;
  }

  /** Draws one of its screens, or what stands in for it. @param {(exports: T) => HTMLElement | null} draw */
  screen(draw) {
    const exports = this.get();
    return (exports && draw(exports)) ?? this.standIn();
  }

  /** @private */
  standIn() {
    // A browser remembers a script that failed until the page is loaded again. The seat is kept meanwhile.
    const again = primaryButton(tr("phone.try_again"), () => location.reload());
    const told = el("p.told", { role: "status" }, tr(this.hasFailed ? "phone.not_connected" : "phone.connecting"));
    const heading = el("h1.unseen", { tabindex: -1 }, tr("app.title"));
    return el("div.screen.plain", { "data-key": "later" }, heading, told, this.hasFailed ? again : el("span.spinner"));
  }

  /** @private */
  async fetch() {
    this.isAsked = true;
    const link = el("link", { rel: "stylesheet", href: this.styles });
    const styled = new Promise((onload, onerror) => document.head.append(Object.assign(link, { onload, onerror })));
    try {
      [this.exports] = await Promise.all([this.script(), styled]);
    } catch {
      this.hasFailed = true;
    }
    this.changed();
  }
}
