// A session's page: through the door, and then to the table.

import { Connection } from "../core/connection.js";
import { draw, page } from "../core/dom.js";
import { doorway } from "../widgets/chrome.js";
import { closeDialogs } from "../widgets/dialog.js";
import { clearNotices } from "../widgets/notices.js";
import { aside } from "../widgets/pieces.js";
import { Door, GONE, session } from "./door.js";
import { news } from "./following.js";
import { Table } from "./table.js";

/** @import { Entry } from "../core/shapes.js" */

const SHUT_OUT = ["link_revoked", "bad_token", ...GONE];

/** @type {Table | undefined} */
let table;
/** @type {Connection | undefined} */
let connection;

const door = new Door(connect);

function connect() {
  connection?.close();
  const dialled = new Connection(`../ws/${encodeURIComponent(session)}`, {
    resends: true,
    hello: () => ({ ...door.hello(), after: table?.seq, cards: true }),
    receive(frame) {
      if (frame.type === "welcome") {
        door.admitted(frame);
        table ??= new Table(dialled, door, frame.view);
        table.welcome(frame);
      } else if (frame.type === "entry") {
        table?.take(/** @type {Entry} */ (/** @type {unknown} */ (frame)));
      } else if (frame.type === "presence") {
        table?.presence(frame.online);
      } else if (frame.type === "asks") {
        table?.showAsks(frame.asks);
      } else if (frame.type === "reach") {
        table?.showReach(frame.reach);
      } else if (frame.type === "waiting") {
        door.keptWaiting(frame);
      } else if (frame.type === "pointing") {
        news.dispatchEvent(new CustomEvent("pointing", { detail: frame }));
      }
    },
    turnedAway(refusal) {
      table = undefined;
      if (SHUT_OUT.includes(refusal.code ?? "")) closeDialogs();
      clearNotices();
      door.turnedAway(refusal);
    },
    changed() {
      if (table) table.redraw();
      else if (door.isWaiting) door.showWaiting(dialled.status === "waiting");
      else if (dialled.status === "reconnecting" && !page.querySelector("form")) {
        draw(
          page,
          doorway(
            "Knocking…",
            aside("The server is not answering yet. Behind a proxy, it needs --public-url."),
          ),
        );
      }
    },
  });
  connection = dialled;
}

addEventListener("hashchange", () => location.reload());
connect();
