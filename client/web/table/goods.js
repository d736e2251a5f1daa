// Items and coins, drawn the same way in a pack, a pile, a trade and a shop.

import { h } from "../core/dom.js";
import { counted, labelOf, listOf, phrasesOf } from "../core/words.js";
import { badge, row } from "../widgets/pieces.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Goods, Item, View, WithId } from "../core/shapes.js" */

/** @typedef {{ id: string, name: string, quantity: number }} Stack An item, or a kind of coin. */

/**
 * @param {View} view
 * @param {Goods} goods
 * @returns {(Stack & Partial<Item>)[]}
 */
export function stacksOf({ session }, { coins = {}, items }) {
  const money = session.money.map((id) => ({
    id,
    name: id,
    quantity: coins[id] ?? 0,
    kind: "coin",
  }));
  return [...money.filter(({ quantity }) => quantity > 0), ...listOf(items)];
}

/** @param {Stack & Partial<Item>} stack */
export function stackName({ name, quantity, kind }) {
  if (kind === "coin") return `${quantity.toLocaleString()} ${name}`;
  return quantity > 1 ? `${name} × ${quantity.toLocaleString()}` : name;
}

/**
 * One line of a list of goods. It unfolds to show the details and the less usual actions.
 * @param {Stack & Partial<WithId<Item>>} stack
 * @param {Child} main What is always on show beside it.
 * @param {Child} [more]
 */
export function stackItem(stack, main, more) {
  const { id, kind, description, value, use, charges, quality, unidentified } = stack;
  const left = charges ? [counted(charges, "charge")] : [];
  const notes = [...phrasesOf(stack.stats), ...phrasesOf(use), ...left].join(" · ");
  return h(
    "li.stack-line",
    { key: id },
    h(
      "details",
      null,
      h(
        "summary",
        null,
        h("span", { class: kind === "coin" && "coins" }, stackName(stack)),
        quality && badge(quality),
        unidentified && badge("Unidentified", "secret"),
        notes && h("small", null, notes),
      ),
      h("p.muted", null, labelOf(kind ?? "item"), value && `, worth ${value}`, ". ", description),
      row(more),
    ),
    row(main),
  );
}

/**
 * The props of a button whose label alone does not say what it acts on.
 * @param {string} verb
 * @param {Stack} stack
 */
export function upon(verb, stack) {
  return { "aria-label": `${verb} ${stack.name}` };
}
