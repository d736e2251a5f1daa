// The adventures that come with Tabletale, each a press away from being played.

import { h } from "../core/dom.js";
import { bytesOf } from "../core/files.js";
import { listOf } from "../core/words.js";
import { attempt } from "../widgets/notices.js";
import { aside, button } from "../widgets/pieces.js";

/** @import { Desk } from "./desk.js" */
/** @typedef {{ title: string, summary: string, ruleset: string, cover: string }} Adventure */

/** @type {Record<string, string>} By adventure, the address of its picture. */
const covers = {};

/** @param {Desk} desk */
export function adventureCards(desk) {
  return listOf(desk.adventures).map(({ id, title, summary, ruleset, cover }) => {
    covers[id] ??= URL.createObjectURL(new Blob([bytesOf(cover)], { type: "image/webp" }));
    const start = (/** @type {Event} */ event) =>
      attempt(event, () => desk.make({ adventure: id }));
    return h(
      "section.card.adventure",
      { key: id },
      h("img", { src: covers[id], alt: "" }),
      h("div.eyebrow", null, "The quickest way in"),
      h("h2", null, title),
      h("p.blurb", null, summary),
      button("Start this adventure", start, { class: "primary grand" }),
      aside(
        `It comes with its rules (${desk.systemTitle(ruleset)}), ready-made heroes, and notes that tell you what to do.`,
      ),
    );
  });
}
