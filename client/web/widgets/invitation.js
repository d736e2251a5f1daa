// Inviting players: the link, its QR code, and who has come. The host's page and the table share it.

import { h } from "../core/dom.js";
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
 * @property {Child} others The links that are wanted less often.
 */

/** Players arrive while it is open, and a new invite or a new tunnel changes the link. */
const REFRESH_MS = 2000;
const SEND_IT = "Send everyone this one link. They type a name, and need no account.";
const TRY_IT = "To see the game as a player does, open this link in a private window.";

/** @type {Dialog | undefined} One that is opened takes the place of the last. */
let latest;

/**
 * @param {string} title
 * @param {() => Promise<Invitation>} read
 * @param {(close: () => void) => Child} onward What to do next.
 */
export async function openInvitation(title, read, onward) {
  let shown = await read();
  let trouble = "";
  /** @type {Dialog | undefined} */
  let large;
  const enlarge = () => {
    const body = () => [shown.code && qrCode(shown.code), arrivals(shown.joined)];
    large = new Dialog("Scan to join", body, "scan").open();
  };
  const body = () => [
    trouble && problem(trouble),
    h(
      "div.inviting",
      null,
      !shown.code && onlyHere(),
      h(
        "div.stack",
        null,
        h("p", null, shown.code ? SEND_IT : TRY_IT),
        linkRow("Invite link", shown.link),
        arrivals(shown.joined),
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

/** @param {string[]} joined */
function arrivals(joined) {
  const names = joined.map((name) => badge(name, "good"));
  return h(
    "div.arrivals",
    { role: "status" },
    names.length ? row(h("b", null, "Joined"), names) : aside("Nobody has joined yet."),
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
    h("p", null, "To let friends in, press Ctrl-C in Tabletale's window, and start it again with:"),
    h("dl", null, way("On your Wi-Fi", "serve --lan"), way("Anywhere", "serve --share")),
    aside("This session is saved, and will be waiting."),
  );
}
