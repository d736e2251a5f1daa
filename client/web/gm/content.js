// Adding to the game in mid-session: packs, inventions and recipes.

import { h } from "../core/dom.js";
import { packOf } from "../core/files.js";
import { ask } from "../table/acts.js";
import { attempt } from "../widgets/notices.js";
import { card, hiddenMark, inputOf, labelled, row } from "../widgets/pieces.js";
import { designerButton } from "./designer.js";

/** @import { Scene } from "../table/scene.js" */

/** @param {Scene} scene */
export function contentCard(scene) {
  const onchange = (/** @type {Event} */ event) => {
    const input = inputOf(event);
    const files = [...(input.files ?? [])];
    input.value = "";
    const load = async () =>
      scene.connection.command({ type: "load_pack", ...(await packOf(files)) });
    if (files.length) attempt(event, load);
  };
  const accept = ".yml,.yaml,.json,.csv";
  return card(
    "content",
    ["Content", hiddenMark()],
    row(
      ask(scene, "Invent", { type: "invent" }),
      designerButton(scene),
      ask(scene, "Find recipes", { type: "find_recipes" }),
    ),
    labelled("Load a pack's files", h("input", { type: "file", multiple: true, accept, onchange })),
  );
}
