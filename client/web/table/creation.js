// Making a hero. The form is the ruleset's `create`, and the sums come from its `preview`.

import { h } from "../core/dom.js";
import { listOf } from "../core/words.js";
import { Dialog } from "../widgets/dialog.js";
import { attempt, messageOf } from "../widgets/notices.js";
import { aside, badge, button, facts, form, problem, row } from "../widgets/pieces.js";
import { Fields } from "./fields.js";

/** @import { Frame } from "../core/connection.js" */
/** @import { Sheet } from "../core/shapes.js" */
/** @import { Scene } from "./scene.js" */
/** @typedef {{ sheet: Sheet, left: Record<string, number>, problems: string[] }} Preview */

const PAUSE_MS = 80;

/** @param {Scene} scene */
export async function openCreation(scene) {
  const description = scene.guide.get("create");
  if (!description) return;
  /** @type {Preview | undefined} */
  let preview;
  let refusal = "";
  let pause = 0;
  let asked = 0;

  const fields = new Fields(scene, description, { type: "create" }, () => {
    refusal = "";
    dialog.draw();
    clearTimeout(pause);
    if (scene.guide.has("preview")) pause = setTimeout(look, PAUSE_MS);
  });
  if (!scene.isGm && !scene.shown) fields.values.name = scene.view.you.name;

  async function look() {
    const mine = ++asked;
    const seen = await scene.connection
      .query({ name: "", ...fields.request, type: "preview" })
      .catch((error) => ({ sheet: {}, left: {}, ...preview, problems: [messageOf(error)] }));
    if (mine !== asked) return;
    preview = seen;
    dialog.draw();
  }

  /** @param {Frame} request */
  async function make(request) {
    await scene.connection.command(request);
    dialog.close();
  }

  const submit = () =>
    make(fields.request).catch((error) => {
      refusal = messageOf(error);
      dialog.draw();
    });

  /** @type {{ heroes: Record<string, { name: string, description: string }> }} */
  const { heroes } = await scene.connection.query({ type: "heroes" });
  const readyMade = listOf(heroes).map(({ id, name, description }) =>
    button(
      [h("b", null, name), h("small", null, description)],
      (event) => attempt(event, () => make({ type: "pick", hero: id })),
      { class: "hero-card" },
    ),
  );
  const body = () => [
    readyMade.length > 0 && [
      h("h3", null, "Take a ready-made hero"),
      h("div.heroes", null, readyMade),
    ],
    h("h3", null, "Build your own"),
    form(
      submit,
      { class: "creation" },
      h(
        "div.stack",
        null,
        fields.asked.map((field) => fields.control(field)),
      ),
      h("div.preview", null, previewOf(preview)),
      h(
        "div.tally",
        null,
        h("div", { role: "status" }, tally(preview), refusal ? null : faults(preview)),
        refusal && problem(refusal),
        h("button.primary", null, "Create"),
      ),
    ),
  ];
  const dialog = new Dialog("Make a hero", body, "wide");
  await fields.fetchChoices();
  if (!document.querySelector("dialog[open]")) dialog.open();
}

/** @param {Preview | undefined} preview */
function previewOf(preview) {
  return Object.entries(preview?.sheet ?? {}).map(([title, values]) =>
    h("section", { key: title }, h("h4", null, title), facts(values)),
  );
}

/** @param {Preview | undefined} preview */
function tally(preview) {
  const left = Object.entries(preview?.left ?? {});
  return row(
    left.map(([what, count]) => badge(`${what} left: ${count}`, count < 0 ? "bad" : "gold")),
  );
}

/** @param {Preview | undefined} preview */
function faults(preview) {
  return preview?.problems.map((each) => aside(each));
}
