// Bringing sessions in from files, and taking the whole store out as one.

import { h } from "../core/dom.js";
import { base64Of, download } from "../core/files.js";
import { counted } from "../core/words.js";
import { showText } from "../widgets/dialog.js";
import { showLinks } from "../widgets/links.js";
import { attempt } from "../widgets/notices.js";
import { button, card, inputOf, labelled, row } from "../widgets/pieces.js";

/** @import { Connection, Frame } from "../core/connection.js" */

const PIECE_BYTES = 512 * 1024;

/**
 * @param {Connection} connection
 * @param {Frame | undefined} progress The latest word of an import under way.
 * @param {() => void} ended
 */
export function transferCard(connection, progress, ended) {
  /** @param {(name: string) => Promise<void>} open Opens the file once the server has it. */
  const picker = (open) => {
    const onchange = (/** @type {Event} */ event) => {
      const input = inputOf(event);
      const file = input.files?.[0];
      input.value = "";
      if (file)
        attempt(event, () =>
          upload(connection, file)
            .then(() => open(file.name))
            .finally(ended),
        );
    };
    return h("input", { type: "file", onchange });
  };
  const importLog = async (/** @type {string} */ name) => {
    const made = await connection.query({ type: "import", name });
    showLinks(made.title, made);
  };
  const restore = async () => {
    const { restored, present } = await connection.query({ type: "restore" });
    showText(
      "Restored",
      `${counted(restored.length, "session")} restored; ${present.length} already here.`,
    );
  };
  return card(
    "transfer",
    "Import and back up",
    labelled("Import a log file", picker(importLog)),
    labelled("Restore a backup", picker(restore)),
    progress &&
      h("progress", { value: progress.done, max: progress.total, "aria-label": "Progress" }),
    row(button("Back up every session", (event) => attempt(event, () => backUp(connection)))),
  );
}

/**
 * @param {Connection} connection
 * @param {File} file
 */
async function upload(connection, file) {
  let offset = 0;
  do {
    const data = await base64Of(file.slice(offset, offset + PIECE_BYTES));
    offset = (await connection.query({ type: "upload", offset, data })).size;
  } while (offset < file.size);
}

/** @param {Connection} connection */
async function backUp(connection) {
  const parts = [];
  let read;
  do {
    read = await connection.query({ type: "backup", offset: read?.next });
    parts.push(new Blob([Uint8Array.from(atob(read.data), (byte) => byte.charCodeAt(0))]));
  } while (read.next !== undefined);
  download(read.name, parts);
}
