import { attempt, messageOf } from "../widgets/notices.js";
import { aside, button, problem } from "../widgets/pieces.js";

/** @import { Frame } from "../core/connection.js" */
/** @import { Playhead } from "./playhead.js" */

const EMPTY_PAGES = 25;

/**
 * The results of a paged query, latest first.
 * @template T
 */
export class Pages {
  /** @type {T[]} */
  found = [];
  /** @type {Frame | undefined} */
  #query;
  /** @type {number | undefined} */
  #before;
  #state = "";
  #refusal = "";
  #playhead;
  #key;

  /**
   * @param {Playhead} playhead
   * @param {string} key Where a result keeps its list.
   */
  constructor(playhead, key) {
    this.#playhead = playhead;
    this.#key = key;
  }

  /** @param {Frame} query */
  async start(query) {
    this.#query = query;
    this.#before = undefined;
    this.#refusal = "";
    this.found = [];
    await this.#read().catch((error) => {
      this.#refusal = messageOf(error);
      this.#playhead.moved();
    });
  }

  async #read() {
    const { connection, seat } = this.#playhead;
    const query = this.#query;
    const had = this.found.length;
    this.#state = "reading";
    this.#playhead.moved();
    for (let page = 0; query && page < EMPTY_PAGES && this.found.length === had; page++) {
      const read = await connection.query({ ...query, seat, before: this.#before });
      if (query !== this.#query) return;
      this.found = [...this.found, ...read[this.#key].toReversed()];
      this.#before = read.next;
      if (!read.more) break;
    }
    this.#state = this.#before === undefined ? "done" : "more";
    this.#playhead.moved();
  }

  footer() {
    if (this.#refusal) return problem(this.#refusal);
    if (this.#state === "reading") return aside("Reading the log…");
    if (this.#state === "more") return button("Earlier", (e) => attempt(e, () => this.#read()));
    return this.#state === "done" && !this.found.length && aside("Nothing was found.");
  }
}

/**
 * @param {Playhead} playhead
 * @param {number} seq
 */
export function goTo(playhead, seq) {
  return button(`${seq}`, () => playhead.seek(seq), { "aria-label": `Go to entry ${seq}` });
}
