// What must be seen whichever panel is open: a rehearsal, a pause, or the end of the evening.

import { h } from "../core/dom.js";
import { act } from "./acts.js";
import { eveningStrip } from "./evening.js";

/** @import { Scene } from "./scene.js" */

/**
 * @param {Scene} scene
 * @param {import("../core/dom.js").Child} [first] What is not of the game, and comes before it.
 */
export function banner(scene, first) {
  const { pause, dice } = scene.view;
  return h(
    "section.banner",
    { "aria-label": "Now" },
    first,
    dice.rehearsal && h("p.strip", null, "A rehearsal: these dice preview the original's rolls."),
    pause &&
      h(
        "div.strip.urgent",
        { key: "pause" },
        h("p", null, h("b", null, `Paused by ${pause.by}. `), pause.reason),
        act(scene, "Resume", { type: "resume" }),
      ),
    eveningStrip(scene),
  );
}
