// Inviting players: the link, its QR code, and who has come. The host's page and the table share it.

import { h } from "../core/dom.js";
import { noteAddress } from "../core/players-address.js";
import { Dialog } from "./dialog.js";
import { linkRow } from "./links.js";
import { messageOf } from "./notices.js";
import { aside, badge, button, folded, problem, row } from "./pieces.js";
import { qrCode } from "./qr.js";

/** @import { Child } from "../core/dom.js" */

/**
 * @typedef {object} Invitation
 * @property {string} link
 * @property {string[]} joined
 * @property {string[]} [code] There is none if only the server's own computer can open the link.
 * @property {string[]} [waiting] Whose seats are asked for. The table has a notice of its own.
 * @property {boolean} [down] Whether the tunnel has closed.
 * @property {Child} others The links that are wanted less often.
 */

/** Players arrive while it is open, and a new invite or a new tunnel changes the link. */
const REFRESH_MS = 2000;
const SEND_IT = "Send everyone this one link. They type a name, and need no account.";
const SEND_IT_AGAIN =
  "Send everyone this one link. Returning players press their names, and you let them in at your table.";
const CHANGED = "This link has just changed, and the last one no longer works. Send it again.";
const DOWN =
  "This link leads nowhere just now. Check that this computer is online, and a new one will appear here.";
const TRY_IT = "To see the game as a player does, open this link in a private window.";

/** @type {Dialog | undefined} One that is opened takes the place of the last. */
let latest;

/**
 * @param {string} title
 * @param {() => Promise<Invitation>} read
 * @param {(close: () => void) => Child} onward What to do next.
 */
export async function openInvitation(title, read, onward) {
  const first = await read();
  let shown = first;
  if (first.code) noteAddress(first.link);
  const sendIt = first.joined.length ? SEND_IT_AGAIN : SEND_IT;
  let trouble = "";
  /** @type {Dialog | undefined} */
  let large;
  const enlarge = () => {
    const body = () => [
      shown.down ? problem(DOWN) : shown.code && qrCode(shown.code),
      arrivals(shown, first),
    ];
    large = new Dialog("Scan to join", body, "scan").open();
  };
  const body = () => [
    trouble && problem(trouble),
    shown.down ? problem(DOWN) : shown.link !== first.link && problem(CHANGED),
    h(
      "div.inviting",
      null,
      !shown.code && onlyHere(),
      h(
        "div.stack",
        null,
        h("p", null, shown.code ? sendIt : TRY_IT),
        linkRow("Invite link", shown.link),
        arrivals(shown, first),
      ),
      shown.code && scanner(shown.code, enlarge),
      h(
        "div.stack.onward",
        null,
        onward(() => dialog.close()),
      ),
    ),
    folded("Other links", h("div.stack", null, shown.others)),
  ];
  latest?.close();
  /** @type {Dialog} */
  const dialog = new Dialog(title, body, "invite").open();
  latest = dialog;
  hideOwnToken(dialog.signal);

  async function refresh() {
    if (dialog.signal.aborted) return;
    try {
      if (!document.hidden) shown = await read();
      trouble = "";
    } catch (error) {
      trouble = messageOf(error);
    }
    dialog.draw();
    large?.draw();
    setTimeout(refresh, REFRESH_MS);
  }
  setTimeout(refresh, REFRESH_MS);
}

/**
 * Whoever can photograph the code can photograph the address bar, where the GM's own link stands.
 * @param {AbortSignal} until
 */
function hideOwnToken(until) {
  const { hash } = location;
  const show = (/** @type {string} */ fragment) =>
    history.replaceState(history.state, "", location.pathname + location.search + fragment);
  show("");
  until.addEventListener("abort", () => show(hash));
}

/**
 * A seat from an earlier evening is no sign that its player has come.
 * @param {Invitation} now
 * @param {Invitation} first
 */
function arrivals({ joined, waiting = [] }, first) {
  const old = joined.filter((name) => first.joined.includes(name)).map((name) => badge(name));
  const fresh = joined.filter((name) => !first.joined.includes(name));
  const names = fresh.map((name) => badge(name, "good"));
  const asking = waiting.map((name) => badge(name, "good"));
  return h(
    "div.arrivals",
    { role: "status" },
    old.length > 0 && row(h("b", null, "Seats so far"), old),
    names.length > 0 && row(h("b", null, "Joined"), names),
    asking.length > 0 && [
      row(h("b", null, "At the door"), asking),
      aside("Open your table to let them in."),
    ],
    !joined.length && aside("Nobody has joined yet."),
  );
}

/**
 * @param {string[]} code
 * @param {() => void} enlarge
 */
function scanner(code, enlarge) {
  return h(
    "div.scanner",
    null,
    button([qrCode(code), "Show it large"], enlarge, { "aria-label": "Show it large" }),
    aside("Or they point a phone's camera at this."),
  );
}

function onlyHere() {
  const way = (/** @type {string} */ who, /** @type {string} */ words) => [
    h("dt", null, who),
    h("dd", null, h("code", null, words)),
  ];
  return h(
    "section.only-here",
    null,
    h("h3", null, "Only this computer can open this link"),
    h("p", null, "To let friends in, close Tabletale's window and start it again."),
    h("p", null, "Say where your players are if it asks. If you type its command, use:"),
    h("dl", null, way("On your Wi-Fi", "serve --lan"), way("Anywhere", "serve --share")),
    aside("This session is saved, and will be waiting."),
  );
}
