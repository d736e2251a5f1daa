// What the server says of the backups that it makes by itself.

import { h } from "../core/dom.js";
import { when } from "../core/words.js";
import { linkRow } from "../widgets/links.js";
import { aside, problem } from "../widgets/pieces.js";

/**
 * @typedef {object} Backups
 * @property {boolean} on
 * @property {string} folder
 * @property {{ made: number } | null} last
 * @property {string | null} trouble
 * @property {string | null} restore The command that mends a damaged database.
 */

/** @param {Backups} backups */
export function backupLine({ on, folder, last }) {
  if (!on) return aside("Automatic backups are off.");
  const state = last
    ? `The last automatic backup was made ${when(last.made)}, in `
    : "Once there is play, backups are made automatically, in ";
  return aside(state, h("code", null, folder));
}

/** @param {Backups} backups */
export function backupTrouble({ trouble, restore }) {
  return (
    trouble && h("div.stack", null, problem(trouble), restore && linkRow("The command", restore))
  );
}
