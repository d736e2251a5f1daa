// What can be taken from a replay: a link to the moment, a fork, a rewind, and files.

import { confirmJump } from "../gm/undo.js";
import { act } from "../table/acts.js";
import { exportButtons } from "../widgets/exports.js";
import { linkRow, showLinks } from "../widgets/links.js";
import { attempt } from "../widgets/notices.js";
import { aside, button, card, row } from "../widgets/pieces.js";

/** @import { Scene } from "../table/scene.js" */
/** @import { Playhead } from "./playhead.js" */

/**
 * @param {Scene} live
 * @param {Playhead} playhead
 */
export function takeawayPanel(live, { at, seat, connection }) {
  const fork = (/** @type {boolean} */ rehearsal) => (/** @type {Event} */ event) =>
    attempt(event, async () => {
      const made = await connection.query({ type: "fork", at, rehearsal });
      showLinks(made.title, made);
    });
  const rewind = (/** @type {Event} */ e) => attempt(e, () => confirmJump(live, "rewind", at));
  return [
    card(
      "moment",
      "This moment",
      linkRow(`Link to entry ${at}`, `${location.origin}${location.pathname}?at=${at}`),
      aside("It holds no token. Each person at this table who opens it sees their own view."),
    ),
    live.isGm &&
      card(
        "fork",
        "Try it another way",
        live.isOwner &&
          aside("A fork is a new session with fresh dice. A rehearsal keeps these dice."),
        row(
          live.isOwner && [
            button("Fork from here", fork(false), { class: "primary" }),
            button("Rehearse", fork(true)),
          ],
          button("Rewind the live game…", rewind),
        ),
      ),
    card(
      "files",
      "Download",
      aside(contents(live, seat)),
      row(exportButtons(connection, { as: seat })),
    ),
    card(
      "verify",
      "Audit",
      row(act(live, live.isOwner ? "Verify the log" : "Check my dice", { type: "verify" })),
    ),
  ];
}

/**
 * @param {Scene} live
 * @param {string | undefined} seat
 */
function contents({ isGm, isOwner }, seat) {
  if (!isGm) return "These hold only what you saw.";
  if (seat) return "These hold only what this seat saw, without its notes and private whispers.";
  const log = isOwner ? " The log file also has the seed, and players' notes and whispers." : "";
  return `These hold the GM's secrets.${log} For a recap to pass around, view as a spectator first.`;
}
