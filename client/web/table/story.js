// One entry of the story: its sentences, each beside the dice that it rolled.

import { h } from "../core/dom.js";
import { when } from "../core/words.js";
import { icon } from "../widgets/icons.js";

/** @import { Die, Entry, StoryEvent } from "../core/shapes.js" */

const MOST_DICE = 20;
const PRIVATE = "Not for the whole table";

/**
 * @param {Entry} entry
 * @param {import("../core/dom.js").Child} [tool]
 */
export function entryItem(entry, tool) {
  return h(
    "li.entry",
    {
      key: entry.seq,
      class: entry.void && "void",
      title: `Entry ${entry.seq}, ${when(entry.time)}`,
    },
    entry.void && h("span.badge", null, "Undone"),
    entry.events.map(sentence),
    tool,
  );
}

/** @param {StoryEvent} event */
function sentence(event) {
  const dice = diceIn(event);
  const mark =
    event.secret &&
    h("span", { role: "img", "aria-label": PRIVATE, title: PRIVATE }, icon("hidden"));
  return h(
    "div.event",
    { "data-type": event.type, class: event.secret && "private" },
    h("p", null, emphasised(event), mark),
    dice.length > 0 &&
      dice.length <= MOST_DICE &&
      h("div.dice", { "aria-hidden": true }, dice.map(die)),
  );
}

/** @param {StoryEvent} event */
function emphasised(event) {
  const named = Object.values(event).map((value) => value?.id && value.name);
  const subject = named.find((name) => typeof name === "string" && event.text.startsWith(name));
  return subject ? [h("b", null, subject), event.text.slice(subject.length)] : event.text;
}

/**
 * Every ruleset records its dice in the same shape, wherever in an event it keeps them.
 * @param {any} value
 * @returns {Die[]}
 */
function diceIn(value) {
  if (typeof value !== "object" || value === null) return [];
  return "sides" in value && "face" in value ? [value] : Object.values(value).flatMap(diceIn);
}

/** @param {Die} rolled */
function die({ sides, face, fudge, dropped }) {
  const shape = fudge ? "dF" : `d${sides}`;
  const shown = fudge ? "− +"[face - 1] : face;
  return h("span.die", { class: dropped ? `${shape} dropped` : shape }, shown);
}
