// Who sits at the table, and who of them is online.

import { h } from "../core/dom.js";
import { labelOf, listOf } from "../core/words.js";
import { linksButton } from "../gm/seats.js";
import { icon } from "../widgets/icons.js";
import { aside, badge, button, row } from "../widgets/pieces.js";
import { openReading } from "./following.js";

/** @import { Scene } from "./scene.js" */

/** @param {Scene} scene */
export function peopleButton(scene) {
  const here = `${scene.online.length} of ${Object.keys(scene.view.seats).length}`;
  const open = () =>
    openReading(
      () => scene,
      () => "At the table",
      people,
    );
  const props = { class: "plain", "aria-label": `At the table: ${here}`, title: "At the table" };
  return button([icon("cast"), h("span.roomy", null, here)], open, props);
}

/** @param {Scene} scene */
function people(scene) {
  const seats = listOf(scene.view.seats).map(({ id, name, role, muted }) => {
    const presence = scene.online.includes(id) ? "online" : "offline";
    const title = [role === "gm" && name !== "GM" && badge("GM"), muted && badge("Muted", "bad")];
    return h("li", { key: id, class: presence }, name, title, h("small", null, labelOf(presence)));
  });
  const rule = scene.view.options.gm_hears_whispers && aside("The GM hears whispers.");
  const invite = scene.isOwner && row(linksButton(scene, "Invite players", {}));
  return [h("ul.people", null, seats), rule, invite];
}
