import { h } from "../core/dom.js";
import { inputOf } from "../widgets/pieces.js";

/**
 * A button that asks for files. The same ones can be chosen twice running.
 * @param {string} label
 * @param {(files: [File, ...File[]], event: Event) => unknown} take
 * @param {import("../core/dom.js").Props} [props] The input's.
 */
export function chooser(label, take, props) {
  const onchange = (/** @type {Event} */ event) => {
    const [first, ...rest] = inputOf(event).files ?? [];
    inputOf(event).value = "";
    if (first) take([first, ...rest], event);
  };
  const input = h("input", { type: "file", title: "", onchange, ...props });
  return h("label.button.chooser", { key: label }, label, input);
}
