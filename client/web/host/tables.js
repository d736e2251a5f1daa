// The two ways on from a session: inviting its players, and sitting down as its GM.

import { h } from "../core/dom.js";
import { counted } from "../core/words.js";
import { openInvitation } from "../widgets/invitation.js";
import { linkRow } from "../widgets/links.js";
import { aside, folded } from "../widgets/pieces.js";

/** @import { Connection } from "../core/connection.js" */

/**
 * It is relative to this page, so it works from wherever this page does.
 * @param {{ session: string, gm_token: string }} ways
 */
function tableOf({ session, gm_token }) {
  return `s/${encodeURIComponent(session)}#${gm_token}`;
}

/**
 * @param {Connection} connection
 * @param {string} session
 */
export async function play(connection, session) {
  location.assign(tableOf(await connection.query({ type: "links", session })));
}

/**
 * @param {Connection} connection
 * @param {{ session: string, title: string, warnings?: string[] }} which
 */
export function invite(connection, { session, title, warnings = [] }) {
  /** @type {any} */
  let ways;
  /** @type {any} */
  let invitation;
  const read = async () => {
    const now = await connection.query({ type: "links", session });
    const door = await connection.query({ type: "door", session });
    // Only a change is worth the server's reading the log for who has joined.
    if (now.entries !== ways?.entries || now.links.invite !== invitation.link) {
      invitation = await connection.query({ type: "invitation", session });
    }
    ways = now;
    const others = [
      linkRow("GM link (keep it to yourself)", now.links.gm),
      linkRow("Spectator link", now.links.spectator),
    ];
    return { ...invitation, ...door, others };
  };
  return openInvitation(`Invite players to ${title}`, read, () => [
    warnings.length > 0 &&
      folded(
        `Your pack loaded with ${counted(warnings.length, "warning")}`,
        warnings.map((each) => aside(each)),
      ),
    h("a.button.primary.grand", { href: tableOf(ways) }, "Open my table"),
  ]);
}
