// Getting in: which token to use, and the name that an invite asks for.

import { randomId } from "../core/connection.js";
import { draw, h, page } from "../core/dom.js";
import { recall, remember } from "../core/storage.js";
import { isSameName } from "../core/words.js";
import { doorway } from "../widgets/chrome.js";
import { aside, button, form, labelled, problem, withValue } from "../widgets/pieces.js";

/** @import { Frame, Refusal } from "../core/connection.js" */

/** @typedef {{ invite: string, token: string, name: string }} Place A seat, and the way to it. */

export const session = decodeURIComponent(location.pathname.split("/").at(-1) ?? "");

/** The seat that an invite leads straight to. */
const PLACE = `place ${session}`;
/** Every player's seat that this browser has had. No refusal removes one. */
const PLACES = `places ${session}`;
/** The secret of a join whose welcome has not come yet. */
const JOIN = `join ${session}`;
const LAST = `last ${session}`;

export class Door {
  // A link to a moment carries no token, so that it can be passed around.
  #link = decodeURIComponent(location.hash.slice(1)) || (recall(LAST) ?? "");
  /** Whether the link is an invite, by which someone else could sit down at this browser. */
  isInvite = recall(PLACE)?.invite === this.#link;
  /** @type {string} */
  #token = (this.isInvite && recall(PLACE).token) || this.#link;
  #name = "";
  /** @type {"" | "returning" | "joining"} What is being tried for the name that was given. */
  #trying = "";
  /** @type {string} */
  #secret = recall(JOIN) ?? randomId();
  #knock;

  /** @param {() => void} knock Connects with what `hello` then gives. */
  constructor(knock) {
    this.#knock = knock;
  }

  hello() {
    const joining = this.#trying === "joining" && { name: this.#name, join: this.#secret };
    return { token: this.#token, ...joining };
  }

  /** @param {Frame} welcome */
  admitted({ token, role, view }) {
    const place = { invite: this.#link, token, name: view.you.name };
    if (role === "player" || this.#trying) {
      remember(PLACES, [place, ...keptPlaces().filter(({ name }) => name !== place.name)]);
    }
    // Where nothing can be stored, the address itself keeps the seat through a refresh.
    if (this.#trying && !remember(PLACE, place)) history.replaceState(null, "", `#${token}`);
    if (this.#trying === "joining") remember(JOIN, null);
    this.#trying = "";
    this.#token = token;
    remember(LAST, token);
  }

  /** Shows the invite's form again, which offers the old seats too. */
  standUp() {
    remember(PLACE, { ...recall(PLACE), invite: "" });
    location.reload();
  }

  /** @param {Refusal} refusal */
  turnedAway(refusal) {
    const isDead = refusal.code === "bad_token";
    if (this.#trying === "returning" && isDead) this.#join();
    else if (this.#trying && !isDead) this.#askName(refusal.message);
    else if (refusal.code === "name_needed") this.#askName("");
    else this.#sayWhy(refusal);
  }

  /** @param {Refusal} refusal */
  #sayWhy({ message }) {
    const missing = "This address lacks its token, the part after #. Open your own link first.";
    const again = this.isInvite && button("Try the invite again", () => this.standUp());
    draw(page, doorway("The door is shut", problem(this.#token ? message : missing), again));
  }

  /** @param {string} refusal */
  #askName(refusal) {
    this.isInvite = true;
    const oninput = withValue((typed) => {
      this.#name = typed;
    });
    const input = h("input", { oninput, required: true, autocomplete: "nickname" });
    draw(
      page,
      doorway(
        "Pull up a chair",
        aside("You are invited to a game. There is no account to make."),
        form(
          () => this.#enterAs(this.#name),
          null,
          labelled("Your name", input),
          refusal && problem(refusal),
          h("button.primary", null, "Join"),
        ),
        keptPlaces().map(({ name }) => button(`Go on as ${name}`, () => this.#enterAs(name))),
      ),
    );
    page.querySelector("input")?.focus();
  }

  /**
   * Returns to the seat of that name if this browser has had it, or else takes a new one.
   * @param {string} name
   */
  #enterAs(name) {
    this.#name = name;
    const places = keptPlaces();
    const kept =
      places.find((place) => place.name === name) ??
      places.find((place) => isSameName(place.name, name));
    if (!kept) return this.#join();
    this.#trying = "returning";
    this.#token = kept.token;
    this.#knock();
  }

  #join() {
    // The secret is saved first, so that a welcome lost on the way loses no seat.
    remember(JOIN, this.#secret);
    this.#trying = "joining";
    this.#token = this.#link;
    this.#knock();
  }
}

/** @returns {Place[]} */
function keptPlaces() {
  return recall(PLACES) ?? [recall(PLACE)].filter((place) => place?.token);
}
