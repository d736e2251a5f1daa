// What someone with the invite sees before they have a seat.

import { h } from "../core/dom.js";
import { spaced } from "../core/words.js";
import { doorway } from "../widgets/chrome.js";
import { aside, button, form, labelled, problem, row, withValue } from "../widgets/pieces.js";

/** @import { Frame } from "../core/connection.js" */
/** @import { SeatOffer } from "../core/shapes.js" */

/**
 * @typedef {object} Choices
 * @property {SeatOffer[]} seats Those that can be asked for.
 * @property {string[]} kept The names of those that this browser has had.
 * @property {string} refusal
 * @property {(typed: string) => void} type
 * @property {() => void} join Takes a seat under the typed name.
 * @property {(name: string) => void} goOn
 * @property {(seat: SeatOffer) => void} ask
 */

/** @param {Choices} choices */
export function chairScreen({ seats, kept, refusal, type, join, goOn, ask }) {
  const others = seats.filter((seat) => !kept.includes(seat.name));
  const old = [
    ...kept.map((name) => button(`Go on as ${name}`, () => goOn(name), { key: name })),
    ...others.map((seat) => button(`I am ${seat.name}`, () => ask(seat), { key: seat.id })),
  ];
  const input = h("input", { oninput: withValue(type), required: true, autocomplete: "nickname" });
  return doorway(
    "Pull up a chair",
    aside("You are invited to a game. There is no account to make."),
    refusal && problem(refusal),
    old.length > 0 && [h("h2", null, "Played here before?"), row(old), h("h2", null, "New here?")],
    form(join, null, labelled("Your name", input), h("button.primary", null, "Join")),
  );
}

/**
 * For someone who typed a name that is nearly an old seat's.
 * @param {string} typed
 * @param {SeatOffer[]} alike
 * @param {(seat: SeatOffer) => void} ask
 * @param {() => void} join
 */
export function alikeScreen(typed, alike, ask, join) {
  return doorway(
    "Played here before?",
    aside("If you have, take your old seat. A new one starts with no hero."),
    row(alike.map((seat) => button(`I am ${seat.name}`, () => ask(seat), { class: "primary" }))),
    button(`No, join as ${typed}`, join),
  );
}

/**
 * @param {Frame} waiting
 * @param {boolean} isConnected
 * @param {() => void} cancel
 */
export function waitingScreen({ code, name, gm_online }, isConnected, cancel) {
  const gm = gm_online
    ? "The GM can see that you are waiting."
    : "The GM is not here yet, and will see that you are waiting on arrival.";
  return doorway(
    "Waiting for the GM",
    aside("You asked for ", h("b", null, name), "'s seat. If the GM wants your code, it is"),
    h("p.code", null, spaced(code)),
    h("p.muted", { role: "status" }, isConnected ? gm : "Reconnecting…"),
    button("Cancel", cancel),
  );
}
