import { h } from "../core/dom.js";
import { Dialog } from "../widgets/dialog.js";
import { attempt, messageOf } from "../widgets/notices.js";
import { optionControl } from "../widgets/options.js";
import { button, form, problem } from "../widgets/pieces.js";

/** @import { Scene } from "../table/scene.js" */
/** @import { Option, Setting } from "../widgets/options.js" */

/** @param {Scene} scene */
export function optionsButton(scene) {
  return button("House options…", (event) => attempt(event, () => openOptions(scene)));
}

/** @param {Scene} scene */
async function openOptions({ connection }) {
  /** @type {{ options: Record<string, Option & { value: Setting }> }} */
  const { options } = await connection.query({ type: "options" });
  /** @type {Map<string, Setting>} */
  const changes = new Map();
  let refusal = "";

  async function save() {
    try {
      for (const [option, value] of changes) {
        await connection.command({ type: "set_option", option, value });
        changes.delete(option);
      }
      dialog.close();
    } catch (error) {
      refusal = messageOf(error);
      dialog.draw();
    }
  }

  const controls = Object.entries(options).map(([name, option]) =>
    optionControl(name, option, option.value, (value) => changes.set(name, value)),
  );
  const dialog = new Dialog("House options", () =>
    form(save, null, controls, refusal && problem(refusal), h("button.primary", null, "Save")),
  ).open();
}
