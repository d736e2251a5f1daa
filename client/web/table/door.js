// Getting in: which token to use, and with an invite, which seat to take or to ask for.

import { randomId } from "../core/connection.js";
import { draw, page } from "../core/dom.js";
import { recall, remember } from "../core/storage.js";
import { isSameName } from "../core/words.js";
import { doorway } from "../widgets/chrome.js";
import { button, problem } from "../widgets/pieces.js";
import { alikeScreen, chairScreen, waitingScreen } from "./door-screens.js";

/** @import { Frame, Refusal } from "../core/connection.js" */
/** @import { SeatOffer } from "../core/shapes.js" */

/** @typedef {{ invite: string, token: string, name: string }} Place A seat, and the way to it. */

export const session = decodeURIComponent(location.pathname.split("/").at(-1) ?? "");

/** The seat that an invite leads straight to. */
const PLACE = `place ${session}`;
/** Every player's seat that this browser has had. No refusal removes one. */
const PLACES = `places ${session}`;
/** The secret of a join whose welcome has not come yet. */
const JOIN = `join ${session}`;
/** The seat that is being asked for, and by which invite, so that a reload goes on waiting. */
const ASK = `ask ${session}`;
const LAST = `last ${session}`;

/** The session is not there, though it may come back with the same links. */
export const GONE = ["session_archived", "session_deleted", "unknown_session"];
const NOT_LET_IN = ["turned_away", "ask_ended"];
const SPELLING = new Intl.Collator("en", { sensitivity: "accent", ignorePunctuation: true });
const LEAST_ALIKE = 3;

export class Door {
  // A link to a moment carries no token, so that it can be passed around.
  #link = decodeURIComponent(location.hash.slice(1)) || (recall(LAST) ?? "");
  /** Whether the link is an invite, by which someone else could sit down at this browser. */
  isInvite = recall(PLACE)?.invite === this.#link;
  /** @type {string} */
  #token = (this.isInvite && recall(PLACE).token) || this.#link;
  #name = "";
  /** @type {string} The id of the seat that is being asked for. */
  #wanted = recall(ASK)?.invite === this.#link ? recall(ASK).seat : "";
  /** @type {"" | "returning" | "joining" | "asking" | "cancelling"} What the hello tries. */
  #trying = this.#wanted ? "asking" : "";
  /** @type {string} */
  #secret = recall(JOIN) ?? randomId();
  /** @type {SeatOffer[]} */
  #seats = [];
  /** Why the last ask failed, to be said when the seats have been listed afresh. */
  #bygone = "";
  /** @type {Frame | undefined} */
  #waiting;
  #knock;

  /** @param {() => void} knock Connects with what `hello` then gives. */
  constructor(knock) {
    this.#knock = knock;
    if (this.#wanted) this.#token = this.#link;
    this.isInvite ||= Boolean(this.#wanted);
  }

  get isWaiting() {
    return Boolean(this.#waiting);
  }

  hello() {
    const join = this.#secret;
    const fields = {
      "": {},
      returning: {},
      joining: { join, name: this.#name },
      asking: { join, seat: this.#wanted },
      cancelling: { join },
    };
    return { token: this.#token, ...fields[this.#trying] };
  }

  /** @param {Frame} welcome */
  admitted({ token, role, view }) {
    const place = { invite: this.#link, token, name: view.you.name };
    if (role === "player" || this.#trying) {
      remember(PLACES, [place, ...keptPlaces().filter(({ name }) => name !== place.name)]);
    }
    // Where nothing can be stored, the address itself keeps the seat through a refresh.
    if (this.#trying && !remember(PLACE, place)) history.replaceState(null, "", `#${token}`);
    if (this.#trying && this.#trying !== "returning") this.#spendSecret();
    this.#trying = "";
    this.#token = token;
    remember(LAST, token);
  }

  /** @param {Frame} waiting */
  keptWaiting(waiting) {
    this.#waiting = waiting;
  }

  /** @param {boolean} isConnected */
  showWaiting(isConnected) {
    const cancel = () => this.#chooseAgain("");
    if (this.#waiting) draw(page, waitingScreen(this.#waiting, isConnected, cancel));
  }

  /** Shows the invite's form again, which offers the old seats too. */
  standUp() {
    remember(PLACE, { ...recall(PLACE), invite: "" });
    location.reload();
  }

  /** @param {Refusal} refusal */
  turnedAway(refusal) {
    const { code = "", message, seats } = refusal;
    const isDead = code === "bad_token";
    if (this.#trying === "asking") this.#stopAsking();
    if (code === "name_needed" || code === "no_such_seat") this.#seats = seats ?? [];
    if (GONE.includes(code)) this.#sayWhy(refusal);
    else if (this.#trying === "returning" && isDead) this.#comeAfresh();
    else if (NOT_LET_IN.includes(code)) this.#chooseAgain(message);
    else if (code === "name_needed") this.#listSeats();
    else if (this.#trying && !isDead) this.#askName(message, seats?.length ? seats : undefined);
    else this.#sayWhy(refusal);
  }

  /** @param {Refusal} refusal */
  #sayWhy({ code = "", message }) {
    const missing = "This address lacks its token, the part after #. Open your own link first.";
    const canRetry = this.isInvite && this.#token !== this.#link;
    const again = GONE.includes(code)
      ? button("Try again", () => location.reload())
      : canRetry && button("Try the invite again", () => this.standUp());
    draw(page, doorway("The door is shut", problem(this.#token ? message : missing), again));
  }

  /** The secret of an ask that is over is never used again, so the next has a code of its own. */
  #listSeats() {
    if (this.#trying === "cancelling") {
      this.#spendSecret();
      this.#secret = randomId();
    }
    this.#askName(this.#bygone);
  }

  /** @param {string} refusal */
  #askName(refusal, seats = this.#seats) {
    this.isInvite = true;
    this.#bygone = "";
    const screen = chairScreen({
      seats,
      kept: keptPlaces().map(({ name }) => name),
      refusal,
      type: (typed) => {
        this.#name = typed;
      },
      join: () => this.#enterTyped(this.#name.trim()),
      goOn: (name) => this.#enterAs(name),
      ask: (seat) => this.#ask(seat),
    });
    draw(page, screen);
    // Where there are old seats, a waiting cursor would draw a returning player past theirs.
    if (!seats.length || refusal) page.querySelector("input")?.focus({ preventScroll: true });
  }

  /** @param {string} typed */
  #enterTyped(typed) {
    const alike = this.#seats.filter(({ name }) => isAlike(name, typed));
    // Its very name needs no question: the server offers that seat, or this browser has it.
    if (!alike.length || alike.some(({ name }) => isSpeltSame(name, typed))) {
      return this.#enterAs(typed);
    }
    const ask = (/** @type {SeatOffer} */ seat) =>
      keptPlace(seat.name) ? this.#enterAs(seat.name) : this.#ask(seat);
    draw(
      page,
      alikeScreen(typed, alike, ask, () => this.#enterAs(typed)),
    );
    page.querySelector("button")?.focus();
  }

  /**
   * Returns to the seat of that name if this browser has had it, or else takes a new one.
   * @param {string} name
   */
  #enterAs(name) {
    this.#name = name;
    const kept = keptPlace(name);
    if (!kept) return this.#useInvite("joining");
    this.#trying = "returning";
    this.#token = kept.token;
    this.#knock();
  }

  /** The link that was kept under this name is dead: asks for its seat, or takes a new one. */
  #comeAfresh() {
    const seat = this.#seats.find(({ name }) => isSpeltSame(name, this.#name));
    if (seat) this.#ask(seat);
    else this.#useInvite("joining");
  }

  /** @param {SeatOffer} seat */
  #ask({ id }) {
    this.#wanted = id;
    remember(ASK, { invite: this.#link, seat: id });
    this.#useInvite("asking");
  }

  /**
   * A hello with the secret and no seat ends the ask, and brings the list of seats.
   * @param {string} why
   */
  #chooseAgain(why) {
    this.#stopAsking();
    this.#bygone = why;
    this.#useInvite("cancelling");
  }

  /** @param {"joining" | "asking" | "cancelling"} trying */
  #useInvite(trying) {
    // The secret is saved first, so that a welcome lost on the way loses no seat.
    remember(JOIN, this.#secret);
    this.#trying = trying;
    this.#token = this.#link;
    this.#knock();
  }

  #stopAsking() {
    this.#waiting = undefined;
    remember(ASK, null);
  }

  #spendSecret() {
    this.#stopAsking();
    remember(JOIN, null);
  }
}

/** @returns {Place[]} */
function keptPlaces() {
  return recall(PLACES) ?? [recall(PLACE)].filter((place) => place?.token);
}

/** @param {string} name */
function keptPlace(name) {
  return keptPlaces().find((place) => isSpeltSame(place.name, name));
}

/**
 * To the server, seats whose names differ by an accent are two.
 * @param {string} one
 * @param {string} other
 */
function isSpeltSame(one, other) {
  return SPELLING.compare(one, other) === 0;
}

/**
 * Whether one starts as the other does, like Ben and Benjamin, or Chloe and Chloé.
 * @param {string} one
 * @param {string} other
 */
function isAlike(one, other) {
  const length = Math.max(Math.min(one.length, other.length), LEAST_ALIKE);
  return isSameName(one.slice(0, length), other.slice(0, length));
}
