// Renaming a session, downloading it, and putting it away.

import { h } from "../core/dom.js";
import { Dialog, warnBefore } from "../widgets/dialog.js";
import { exportButtons } from "../widgets/exports.js";
import { attempt } from "../widgets/notices.js";
import { aside, button, form, line, row, withValue } from "../widgets/pieces.js";

/** @import { Frame } from "../core/connection.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Summary } from "./sessions.js" */

/**
 * @param {Desk} desk
 * @param {Summary} summary
 */
export function openHousekeeping(desk, { session, title, status }) {
  let typed = title;
  const change = (/** @type {Frame} */ operation) =>
    desk.change({ ...operation, session }).then(() => dialog.close());
  const rename = (/** @type {Event} */ event) =>
    attempt(event, () => change({ type: "rename", title: typed.trim() }));
  const archive = () =>
    warnBefore(
      "Archive",
      `Anyone at the table of ${title} is sent away, and its links stop working until you take it back from the Archive, at the foot of this page.`,
      () => change({ type: "archive" }),
    );
  const discard = () =>
    warnBefore(
      "Delete",
      `${title} goes to the Bin, at the foot of this page, with its pictures and maps. Its links stop working. You can take it back for 30 days.`,
      () => change({ type: "delete", confirm: title }),
    );
  const oninput = withValue((text) => {
    typed = text;
  });
  /** @type {Dialog} */
  const dialog = new Dialog(title, () => [
    form(
      rename,
      null,
      h(
        "div.link",
        null,
        h(
          "label",
          null,
          h("span", null, "Title"),
          h("input", { value: typed, required: true, oninput }),
        ),
        h("button", null, "Rename"),
      ),
    ),
    h("h3", null, "Download, with every secret"),
    row(exportButtons(desk.connection, { session })),
    h("h3", null, "Put it away"),
    h(
      "ul",
      null,
      status === "active" &&
        line("archive", aside("Out of the way, and kept for ever."), button("Archive…", archive)),
      line(
        "delete",
        aside("To the bin, and later gone."),
        button("Delete…", discard, { class: "danger" }),
      ),
    ),
  ]).open();
}

/**
 * @param {Desk} desk
 * @param {Summary} summary
 */
export function askToPurge(desk, { session, title }) {
  warnBefore(
    "Delete for good",
    `${title} is removed, with its pictures and maps. It cannot be taken back, and only a backup will still have it.`,
    () => desk.change({ type: "purge", session, confirm: title }),
  );
}
