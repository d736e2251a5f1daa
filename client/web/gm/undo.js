// Undo, redo and rewind. The GM first sees what would be voided.

import { h } from "../core/dom.js";
import { labelOf } from "../core/words.js";
import { entryItem } from "../table/story.js";
import { Dialog } from "../widgets/dialog.js";
import { attempt } from "../widgets/notices.js";
import { aside, button } from "../widgets/pieces.js";

/** @import { Frame } from "../core/connection.js" */
/** @import { Entry } from "../core/shapes.js" */
/** @import { Scene } from "../table/scene.js" */

/** @param {Scene} scene */
export function undoButtons(scene) {
  return ["undo", "redo"].map(
    (what) =>
      scene.offers({ type: what }) &&
      button(labelOf(what), (event) => attempt(event, () => confirmJump(scene, what)), {
        key: what,
        class: "plain",
      }),
  );
}

/**
 * @param {Scene} scene
 * @param {string} what
 * @param {number} [to]
 */
export async function confirmJump({ connection }, what, to) {
  /** @type {{ voids: Entry[], restores: Entry[], more: boolean, command: Frame }} */
  const { voids, restores, more, command } = await connection.query({
    type: "preview_undo",
    what,
    to,
  });
  const list = (/** @type {string} */ title, /** @type {Entry[]} */ entries) =>
    entries.length > 0 && [
      h("h3", null, title),
      h(
        "ol.excerpt",
        { tabindex: 0 },
        entries.map((entry) => entryItem({ ...entry, void: false })),
      ),
    ];
  const jump = (/** @type {Event} */ event) =>
    attempt(event, () => connection.command(command).then(() => dialog.close()));
  /** @type {Dialog} */
  const dialog = new Dialog(labelOf(what), () => [
    list("This will be void", voids),
    list("This will stand again", restores),
    more && aside("There is more than is shown here."),
    button(`${labelOf(what)} it`, jump, { class: "primary" }),
  ]).open();
}
