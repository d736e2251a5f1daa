// Bringing sessions in from files, and taking the whole store out as one.

import { h } from "../core/dom.js";
import { base64Of, bytesOf, download } from "../core/files.js";
import { MAX_PART, Pace } from "../core/transfers.js";
import { counted } from "../core/words.js";
import { showText } from "../widgets/dialog.js";
import { showLinks } from "../widgets/links.js";
import { attempt } from "../widgets/notices.js";
import { aside, button, folded, row } from "../widgets/pieces.js";
import { backupLine } from "./backups.js";
import { chooser } from "./chooser.js";

/** @import { Connection } from "../core/connection.js" */
/** @import { Desk } from "./desk.js" */

/** @typedef {{ done: number, total: number }} Progress */

/** @param {Desk} desk */
export function transferCard(desk) {
  const { connection, progress } = desk;
  /** @param {Progress} [reached] Nothing, once the transfer has ended. */
  const report = (reached) => {
    desk.progress = reached;
    desk.redraw();
  };
  /**
   * @param {string} label
   * @param {(name: string) => Promise<void>} open Opens the file once the server has it.
   */
  const picker = (label, open) => {
    const send = (/** @type {File} */ file) =>
      upload(connection, file, report)
        .then(() => open(file.name))
        .finally(report)
        .finally(() => desk.refresh());
    return chooser(label, ([file], event) => attempt(event, () => send(file)), {
      disabled: Boolean(progress),
    });
  };
  const importLog = async (/** @type {string} */ name) => {
    const made = await connection.query({ type: "import", name });
    showLinks(made.title, made);
  };
  const restore = async (/** @type {string} */ name) => {
    const { restored, present, failed, put_away } = await connection.query({
      type: "restore",
      name,
    });
    const told = [
      `${counted(restored.length, "session")} restored; ${present.length} already here.`,
      ...Object.values(put_away),
      ...Object.entries(failed).map(([id, why]) => `Session ${id} was not restored. ${why}`),
    ];
    showText("Restored", told.join("\n"));
  };
  const save = () => backUp(connection, report).finally(report);
  return h(
    "section.card",
    { key: "transfer" },
    folded(
      "Import and back up",
      h(
        "div.stack",
        null,
        aside("A log file is one session. A backup is all of them, and restoring replaces none."),
        row(
          picker("Import a log file", importLog),
          picker("Restore a backup", restore),
          button("Back up every session", (event) => attempt(event, save)),
        ),
      ),
    ),
    desk.backups && backupLine(desk.backups),
    progress &&
      h("progress", { value: progress.done, max: progress.total, "aria-label": "Progress" }),
  );
}

/**
 * @param {Connection} connection
 * @param {File} file
 * @param {(progress: Progress) => void} report
 */
async function upload(connection, file, report) {
  const pace = new Pace(MAX_PART);
  let offset = 0;
  do {
    const data = await base64Of(file.slice(offset, offset + pace.size));
    offset = (await pace.timed(connection.query({ type: "upload", offset, data }))).size;
    report({ done: offset, total: file.size });
  } while (offset < file.size);
}

/**
 * @param {Connection} connection
 * @param {(progress: Progress) => void} report
 */
async function backUp(connection, report) {
  const parts = [];
  const pace = new Pace(MAX_PART);
  for (let offset = 0; ; ) {
    const read = await pace.timed(connection.query({ type: "backup", offset, most: pace.size }));
    parts.push(new Blob([bytesOf(read.data)]));
    if (read.next === undefined) return download(read.name, parts);
    offset = read.next;
    report({ done: offset, total: read.size });
  }
}
