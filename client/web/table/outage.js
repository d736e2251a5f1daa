// Saying why people are cut off, and what to do: a silent or stuck server, or a lost address.

import { h } from "../core/dom.js";
import { isNewAddress, noteAddress } from "../core/players-address.js";
import { linksButton } from "../gm/seats.js";
import { STOPPED } from "../widgets/chrome.js";
import { button } from "../widgets/pieces.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Scene } from "./scene.js" */

const NO_TABLE = "The table is not answering. If the GM has sent a new invite, open that.";
const DOWN = "Tabletale is getting them a new address. Check that this computer is online.";
const RETRYING = "This page keeps trying.";
const MOVED = "Their old links no longer work. Send them the invite, and let them back in.";

/** @param {Scene} scene */
export function outage(scene) {
  const { connection, reach } = scene;
  if (connection.isLongLost) return strip("lost", h("p", null, scene.isOwner ? STOPPED : NO_TABLE));
  if (connection.holdUp) return strip("held", h("p", null, connection.holdUp, " ", RETRYING));
  if (!reach) return null;
  const isNew = isNewAddress(reach.url);
  if (reach.down) return strip("down", h("p", null, h("b", null, "Players are cut off. "), DOWN));
  if (!isNew) return null;
  const dismiss = () => {
    noteAddress(reach.url);
    scene.redraw();
  };
  return strip("moved", [
    h("p", null, h("b", null, "The players' address has changed. "), MOVED),
    linksButton(scene, "Show the new invite", { class: "primary" }),
    button("Dismiss", dismiss),
  ]);
}

/**
 * @param {string} key
 * @param {Child} body
 */
function strip(key, body) {
  return h("div.strip.urgent", { key, role: "alert" }, body);
}
