import { labelOf } from "../core/words.js";
import { messageOf } from "../widgets/notices.js";
import { invite } from "./tables.js";

/** @import { Connection, Frame } from "../core/connection.js" */
/** @import { Option } from "../widgets/options.js" */
/** @import { Adventure } from "./adventures.js" */
/** @import { Backups } from "./backups.js" */
/** @import { Summary } from "./sessions.js" */

/** What every part of the host's page draws from: all that the server has said it holds. */
export class Desk {
  /** @type {Summary[] | undefined} The last played comes first. */
  sessions;
  /** @type {Record<string, Adventure>} */
  adventures = {};
  /** @type {Record<string, { title: string, summary: string, options: Record<string, Option> }>} */
  rulesets = {};
  /** @type {Backups | undefined} */
  backups;
  /** @type {{ done: number, total: number } | undefined} How far a transfer has come. */
  progress;
  /** Why something could not be read, as when the database is damaged. */
  refusal = "";

  /**
   * @param {Connection} connection
   * @param {() => void} redraw
   */
  constructor(connection, redraw) {
    this.connection = connection;
    this.redraw = redraw;
  }

  /** The rulesets come last, since they can take seconds on a server that has just started. */
  async readAll() {
    await this.refresh();
    await this.#read({ type: "adventures" }, (told) => (this.adventures = told.adventures));
    await this.#read({ type: "rulesets" }, (told) => (this.rulesets = told.rulesets));
  }

  /** Reads again what play changes. */
  async refresh() {
    this.refusal = "";
    await this.#read(
      { type: "sessions", status: "all" },
      (told) => (this.sessions = told.sessions),
    );
    await this.#read({ type: "backups" }, (told) => (this.backups = told));
  }

  /** @param {Frame} operation One that changes a session. */
  async change(operation) {
    await this.connection.query(operation).finally(() => this.refresh());
  }

  /** @param {string} ruleset */
  systemTitle(ruleset) {
    return this.rulesets[ruleset]?.title ?? labelOf(ruleset);
  }

  /**
   * Makes a session, and goes on to its invite.
   * @param {object} fields Those of `new`.
   */
  async make(fields) {
    const made = await this.connection.query({ type: "new", ...fields });
    await invite(this.connection, made);
    await this.refresh();
  }

  /**
   * @param {Frame} operation
   * @param {(result: any) => unknown} keep
   */
  async #read(operation, keep) {
    try {
      keep(await this.connection.query(operation));
    } catch (error) {
      // If the connection dropped, the next welcome reads them again.
      if (this.connection.status === "connected") this.refusal = messageOf(error);
    }
    this.redraw();
  }
}
