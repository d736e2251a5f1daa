import { h } from "../core/dom.js";
import { labelOf } from "../core/words.js";
import { checkbox, inputOf, labelled, select } from "./pieces.js";

/** @typedef {boolean | number | string} Setting */
/** @typedef {{ default: Setting, help: string, low?: number, high?: number, among?: string[] }} Option */

/**
 * One house option, with its help and its default.
 * @param {string} name
 * @param {Option} option
 * @param {Setting} value
 * @param {(value: Setting) => unknown} set
 */
export function optionControl(name, option, value, set) {
  const { help, among, low: min, high: max } = option;
  const label = labelOf(name);
  if (typeof value === "boolean") {
    const hint = `${help} Default: ${option.default ? "on" : "off"}.`;
    return h("div.field", { key: name }, checkbox(label, value, set), h("small.muted", null, hint));
  }
  const onchange = (/** @type {Event} */ event) => set(inputOf(event).value);
  const type = typeof option.default === "number" ? "number" : "text";
  const control = among
    ? select(
        among.map((id) => ({ id, label: labelOf(id) })),
        String(value),
        set,
      )
    : h("input", { type, min, max, value: String(value), onchange, required: true });
  return labelled(label, control, `${help} Default: ${option.default}.`);
}
