// Things to read: the last recap, handouts from the GM, the party's journal, and one's own notes.

import { h } from "../core/dom.js";
import { labelOf, listOf } from "../core/words.js";
import { gmNotes } from "../gm/notes.js";
import { readersMark, showButton } from "../gm/reveal.js";
import { focusSoon, NEW, turnTo } from "../prep/desk.js";
import { Draft } from "../prep/drafts.js";
import { nameAndLine } from "../widgets/names.js";
import { aside, button, card, folded, hiddenMark, line, row } from "../widgets/pieces.js";
import { act } from "./acts.js";
import { eveningCard } from "./evening.js";
import { pagesCard } from "./pages.js";
import { image } from "./pictures.js";
import { openHandout } from "./reading.js";

/** @import { Handout, Prose, WithId } from "../core/shapes.js" */
/** @import { Scene } from "./scene.js" */

const BINS = /** @type {const} */ ([
  "handout",
  "note",
  "page",
  "encounter",
  "bookmark",
  "macro",
  "place",
  "plan",
  "table",
]);

/** The note that is being rewritten. */
let rewriting = "";

/** @param {Scene} scene */
export function journalPanel(scene) {
  // The GM's bin is in prep.
  const binned = scene.isGm ? [] : binLines(scene);
  return [
    eveningCard(scene),
    handoutsCard(scene),
    pagesCard(scene),
    notesCard(scene),
    binned.length > 0 &&
      card("bin", "Bin", folded("What was forgotten or written over", h("ul", null, binned))),
  ];
}

/** @param {Scene} scene */
export function binLines(scene) {
  if (!scene.offers({ type: "restore" })) return [];
  return BINS.flatMap((what) =>
    listOf(scene.view[`binned_${what}s`]).map((version) => ({ ...version, what })),
  )
    .sort((a, b) => b.seq - a.seq)
    .map(({ id, name, seq, what }) =>
      line(
        `${what} ${id}`,
        [h("b", null, name), aside(`${labelOf(what)}, until entry ${seq}`)],
        act(
          scene,
          "Restore",
          { type: "restore", what, name: id },
          { "aria-label": `Restore ${name}` },
        ),
      ),
    );
}

/** @param {Scene} scene */
function handoutsCard(scene) {
  const handouts = listOf(scene.view.handouts).toReversed();
  const write = () => turnTo(scene, "handouts", NEW);
  return card(
    "handouts",
    "Handouts",
    h(
      "ul",
      null,
      handouts.map((each) => handoutLine(scene, each)),
    ),
    !handouts.length && aside("There are none yet."),
    scene.offers({ type: "handout" }) && row(button("Write a handout", write)),
  );
}

/**
 * @param {Scene} scene
 * @param {WithId<Handout>} handout
 */
function handoutLine(scene, handout) {
  const { id, name, text, picture } = handout;

  return h(
    "li.reading-line",
    { key: id },
    picture && h("span.thumbnail", null, image(scene, picture)),
    nameAndLine(name, text, () => openHandout(scene, id)),
    scene.isGm && row(readersMark(scene, handout), showButton(scene, handout)),
  );
}

/** @param {Scene} scene */
function notesCard(scene) {
  const notes = listOf(scene.view.notes).map((note) => noteLine(scene, note));
  const canWrite = scene.offers({ type: "note" });
  if (!notes.length && !canWrite) return null;
  const draft = new Draft(scene, "note", { text: "" });
  const box = { ...draft.bound("text"), "aria-label": "Take a note", placeholder: "Take a note" };
  return card(
    "notes",
    ["Notes", hiddenMark("Private")],
    canWrite &&
      draft.form((_, { text }) => scene.command({ type: "note", text }), {}, h("textarea", box)),
    h("ul", null, notes),
  );
}

/**
 * @param {Scene} scene
 * @param {WithId<Prose>} note
 */
function noteLine(scene, note) {
  const { id } = note;
  const draft = new Draft(scene, `note ${id}`, { text: note.source ?? note.text });
  const rewrite = (/** @type {string} */ which) => () => {
    rewriting = which;
    scene.redraw();
    focusSoon(".rewriting textarea");
  };
  /** @type {(changes: { text?: string }) => Promise<unknown>} */
  const save = async ({ text }) =>
    text === undefined || scene.command({ type: "note", note: id, text });
  if (scene.isLive && (rewriting === id || draft.isChanged)) {
    const box = h("textarea", { ...draft.bound("text"), "aria-label": "Your note" });
    return h(
      "li.note.rewriting",
      { key: id },
      draft.form(save, { isOpen: true, done: rewrite("") }, box),
    );
  }
  return h(
    "li.note",
    { key: id },
    gmNotes(scene, id, note),
    row(
      scene.offers({ type: "note" }) && button("Rewrite", rewrite(id), { class: "plain" }),
      act(scene, "Forget", { type: "forget_note", note: id }, { class: "plain" }),
    ),
  );
}
