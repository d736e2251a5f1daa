// One search box over every command that the seat can send now, so that nothing needs the typed line.

import { h } from "../core/dom.js";
import { Dialog } from "../widgets/dialog.js";
import { aside, withValue } from "../widgets/pieces.js";
import { ask, nameOf } from "./acts.js";
import { news } from "./following.js";

/** @import { Description } from "../core/shapes.js" */
/** @import { Scene } from "./scene.js" */

/** What the page asks for itself, or has a better control for. */
const PLUMBING = new Set(
  `commands choices moves complete parse history links export fork timeline moment story trace charts voided
  preview preview_undo undo redo rewind load_pack reseed take_down take_back
  set_picture picture upload_part let_in turn_away invitation`.split(/\s+/),
);

/** @param {Scene} scene */
export function openCommands(scene) {
  let sought = "";
  const oninput = withValue((typed) => {
    sought = typed.trim().toLowerCase();
    dialog.draw();
  });
  const box = {
    type: "search",
    oninput,
    placeholder: "Whisper, rest, bookmark…",
    "aria-label": "Find a command",
  };
  const body = () => {
    const lines = matching(scene, sought).flatMap((each) => line(scene, each) ?? []);
    const none = scene.guide.size ? "Nothing of that name can be done now." : "Loading…";
    return [
      h("input", box),
      h("div.commands", null, lines.length ? h("ul", null, lines) : aside(none)),
    ];
  };
  const dialog = new Dialog("All commands", body, "menu").open();
  // It can be opened before the server has described its commands.
  news.addEventListener("guide", () => dialog.draw(), { signal: dialog.signal });
}

/**
 * Those whose name starts so, then those whose name has it, then those whose summary does.
 * @param {Scene} scene
 * @param {string} sought
 */
function matching(scene, sought) {
  const ranked = [...scene.guide.values()].map((each) => {
    const name = nameOf(each).toLowerCase();
    const fits = [
      name.startsWith(sought),
      name.includes(sought),
      each.summary.toLowerCase().includes(sought),
    ];
    return { each, name, rank: fits.indexOf(true) };
  });
  return ranked
    .filter(({ each, rank }) => rank >= 0 && hasForm(each))
    .sort((a, b) => a.rank - b.rank || a.name.localeCompare(b.name))
    .map(({ each }) => each);
}

/** @param {Description} description */
function hasForm({ type, fields }) {
  return !PLUMBING.has(type) && !fields.some((field) => field.required && field.type === "object");
}

/**
 * @param {Scene} scene
 * @param {Description} description
 */
function line(scene, description) {
  const { type, summary } = description;
  const [label, props] = [nameOf(description), { class: "plain" }];
  const actor = (scene.up ?? scene.actor)?.id;
  const opens = ask(scene, label, { type }, props) ?? ask(scene, label, { type, actor }, props);
  // The example after the colon is a line to type, for which the button stands.
  const words = summary.replace(/: `.*/s, ".").replaceAll("`", "");
  return opens && h("li", { key: type }, opens, h("small.muted", null, words));
}
