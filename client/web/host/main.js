// The host's page: every session on this server. Only the link that `serve` prints opens it.

import { Connection } from "../core/connection.js";
import { coalesced, draw, h, page } from "../core/dom.js";
import { recall, remember } from "../core/storage.js";
import { doorway, masthead, STOPPED, statusLight, themeButton } from "../widgets/chrome.js";
import { closeDialogs } from "../widgets/dialog.js";
import { aside, problem } from "../widgets/pieces.js";
import { adventureCards } from "./adventures.js";
import { backupTrouble } from "./backups.js";
import { Desk } from "./desk.js";
import { NewSession } from "./new-session.js";
import { putAwayCard, sessionCards } from "./sessions.js";
import { transferCard } from "./transfer.js";

/** @import { Refusal } from "../core/connection.js" */

const WHERE = "open the host link that Tabletale printed in its window when it last started.";

const token = decodeURIComponent(location.hash.slice(1)) || recall("host");

/** Takes a token that works out of the address bar, which the room sees along with the QR code. */
function putTokenAway() {
  if (remember("host", token)) history.replaceState(null, "", location.pathname);
}

function host() {
  const redraw = coalesced(() => {
    if (connection.status === "closed") return;
    draw(
      page,
      masthead("Tabletale", statusLight(connection.status), themeButton()),
      h(
        "main.host",
        null,
        connection.status === "reconnecting" && problem(STOPPED),
        desk.refusal && problem(desk.refusal),
        desk.backups && backupTrouble(desk.backups),
        desk.sessions ? contents() : !desk.refusal && aside("Loading…"),
      ),
    );
  });
  const contents = () => [
    sessionCards(desk),
    h("div.beginnings", null, h("div.stack", null, adventureCards(desk)), newSession.card()),
    putAwayCard(desk),
    transferCard(desk),
  ];
  /** @type {Connection} */
  const connection = new Connection("host", {
    resends: false,
    hello: () => ({ token }),
    receive: (frame) => {
      if (frame.type === "welcome") {
        putTokenAway();
        desk.readAll();
      }
      if (frame.type === "progress") desk.progress = { done: frame.done, total: frame.total };
      redraw();
    },
    turnedAway,
    changed: redraw,
  });
  const desk = new Desk(connection, redraw);
  const newSession = new NewSession(desk);
  // Whoever comes back to this tab may have played an evening in another.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && connection.status === "connected") desk.refresh();
  });
}

/** @param {Refusal} refusal */
function turnedAway({ code, message }) {
  closeDialogs();
  const hasWorked = token === recall("host") || !location.hash;
  draw(
    page,
    code === "bad_token" && hasWorked
      ? doorway(
          "This page is out of date",
          h(
            "p",
            null,
            "Tabletale makes a new host link each time it starts. Your sessions are safe.",
          ),
          h("p", null, `Close this tab, and ${WHERE}`),
        )
      : doorway("The door is shut", problem(message), advice()),
  );
}

function advice() {
  return aside(`To play, open the link that your GM sent. To host, ${WHERE}`);
}

addEventListener("hashchange", () => location.reload());
if (token) host();
else draw(page, doorway("Tabletale", advice()));
