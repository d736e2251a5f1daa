import { labelled, select } from "../widgets/pieces.js";

/** @import { Scene } from "./scene.js" */

/**
 * Lets a seat with several characters choose which of them acts.
 * @param {Scene} scene
 */
export function actingAs(scene) {
  const options = scene.commanded.map(({ id, name }) => ({ id, label: name }));
  if (options.length < 2) return null;
  const { actor } = scene;
  const choose = (/** @type {string} */ selected) => scene.choose({ selected });
  const all = actor ? options : [{ id: "", label: "—" }, ...options];
  return labelled("Acting as", select(all, actor?.id ?? "", choose));
}
