// What the host has said about the table's rules. The page builds no sentence about them itself.

import { inLanguage, tr } from "./words.js";

/** @import { Explanation, FromHost, Payment, State } from "./protocol.js" */
/** @import { Session } from "./session.js" */

/** The rules and the number of seats that were last asked about, as JSON. */
let about = "";
/** @type {FromHost["explained"] | null} */
let answer = null;

/**
 * Asks the host to explain rules or a deck that are new, and asks again on a new connection if the answer was lost.
 * @param {Session} session @param {State} state @param {boolean} isNewConnection
 */
export function askAbout(session, { rules, seats }, isNewConnection) {
  const wanted = JSON.stringify([rules, seats.length]);
  if (wanted === about && (answer || !isNewConnection)) return;
  about = wanted;
  answer = null;
  session.send({ type: "explain" });
}

/** @param {FromHost["explained"]} message */
export function keepExplanation(message) {
  answer = message;
}

/** Returns the host's words in the page's language, or null until they have come. @returns {Explanation | null} */
export const explanation = () => answer && inLanguage(answer.text);

/** Names a payment that belongs to no row. @param {Payment} paid */
export const paymentName = ({ reason, made }) =>
  reason === "natural" ? tr(`natural.${made}`) : (explanation()?.payments[reason] ?? "");

/** Says what hand a natural is. @param {string} kind */
export const naturalMeaning = (kind) =>
  explanation()
    ?.how_to_play.flatMap((section) => section.naturals ?? [])
    .find((natural) => natural.kind === kind)?.meaning ?? "";
