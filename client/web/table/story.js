// One entry of the story: its sentences, each beside the dice that it rolled.

import { h } from "../core/dom.js";
import { when } from "../core/words.js";
import { hiddenMark } from "../widgets/pieces.js";

/** @import { Die, Entry, StoryEvent } from "../core/shapes.js" */

const MOST_DICE = 24;

/** @param {Entry} entry */
export function entryItem(entry) {
  return h(
    "li.entry",
    {
      key: entry.seq,
      class: entry.void && "void",
      title: `Entry ${entry.seq}, ${when(entry.time)}`,
    },
    entry.void && h("span.badge", null, "Undone"),
    entry.events.map(sentence),
  );
}

/** @param {StoryEvent} event */
function sentence(event) {
  const dice = diceIn(event);
  const mark = event.secret && hiddenMark("Private");
  return h(
    "div.event",
    { "data-type": event.type, class: event.secret && "private" },
    h("p", null, emphasised(event), " ", mark),
    dice.length > 0 && h("div.dice", { "aria-hidden": true }, dice.slice(0, MOST_DICE).map(die)),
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
  const shape = fudge ? "d6" : `d${sides}`;
  const shown = fudge ? "− +"[face - 1] : face;
  return h("span.die", { class: dropped ? `${shape} dropped` : shape }, shown);
}
