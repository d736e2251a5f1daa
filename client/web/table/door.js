// Getting in: which token to use, and the name that an invite asks for.

import { randomId } from "../core/connection.js";
import { draw, h, page } from "../core/dom.js";
import { recall, remember } from "../core/storage.js";
import { doorway } from "../widgets/chrome.js";
import { aside, button, form, labelled, problem, withValue } from "../widgets/pieces.js";

/** @import { Frame, Refusal } from "../core/connection.js" */

/** @typedef {{ invite: string, join: string, token?: string, name?: string }} Place */

export const session = decodeURIComponent(location.pathname.split("/").at(-1) ?? "");

const PLACE = `place ${session}`;
const LAST = `last ${session}`;

export class Door {
  // A link to a moment carries no token, so that it can be passed around.
  #link = decodeURIComponent(location.hash.slice(1)) || (recall(LAST) ?? "");
  /** @type {Place | null} The seat that an invite gave this browser, or is about to. */
  #place = recall(PLACE);
  #token = (this.#place?.invite === this.#link && this.#place?.token) || this.#link;
  #name = "";
  #joining = false;
  #knock;

  /** @param {() => void} knock Connects with what `hello` then gives. */
  constructor(knock) {
    this.#knock = knock;
  }

  hello() {
    const joining = this.#joining && { name: this.#name, join: this.#place?.join };
    return { token: this.#token, ...joining };
  }

  /** @param {Frame} welcome */
  admitted({ token }) {
    if (this.#joining && this.#place) {
      this.#place = { ...this.#place, token, name: this.#name };
      // Where nothing can be stored, the address itself keeps the seat through a refresh.
      if (!remember(PLACE, this.#place)) history.replaceState(null, "", `#${token}`);
    }
    this.#joining = false;
    this.#token = token;
    remember(LAST, token);
  }

  /** Whether the link is an invite, by which someone else could sit down at this browser. */
  get isInvite() {
    return this.#place?.invite === this.#link;
  }

  /** Shows the invite's form again, which offers the old seat too. */
  standUp() {
    remember(PLACE, { ...this.#place, invite: "" });
    location.reload();
  }

  /** @param {Refusal} refusal */
  turnedAway(refusal) {
    if (refusal.code === "name_needed") this.#askName(this.#joining ? refusal.message : "");
    else if (this.#joining && refusal.code !== "bad_token") this.#askName(refusal.message);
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
    const { token, name } = this.#place ?? {};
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
          () => this.#join(),
          null,
          labelled("Your name", input),
          refusal && problem(refusal),
          h("button.primary", null, "Join"),
        ),
        token && button(`Go on as ${name}`, () => this.#return(token)),
      ),
    );
    page.querySelector("input")?.focus();
  }

  #join() {
    // The secret is saved first, so that a welcome lost on the way loses no seat.
    if (!this.#place || this.#place.token) this.#place = { invite: "", join: randomId() };
    this.#place.invite = this.#link;
    remember(PLACE, this.#place);
    this.#joining = true;
    this.#knock();
  }

  /** @param {string} token */
  #return(token) {
    this.#place = { join: "", ...this.#place, invite: this.#link };
    remember(PLACE, this.#place);
    this.#joining = false;
    this.#token = token;
    this.#knock();
  }
}
