import { h } from "../core/dom.js";
import { Dialog } from "./dialog.js";
import { notice } from "./notices.js";
import { aside, button, inputOf } from "./pieces.js";

/**
 * A link to hand out, with a button that copies it.
 * @param {string} label
 * @param {string} link
 */
export function linkRow(label, link, opens = false) {
  // Backward, so that the box shows the address and not the token.
  const onfocus = (/** @type {Event} */ event) =>
    inputOf(event).setSelectionRange(0, link.length, "backward");
  return h(
    "div.link",
    { key: label },
    h("label", null, h("span", null, label), h("input", { value: link, readonly: true, onfocus })),
    button("Copy", (event) => copy(event, link), { "aria-label": `Copy: ${label}` }),
    opens && h("a.button.primary", { href: link, target: "_blank", rel: "noopener" }, "Open"),
  );
}

/** @param {{ gm: string, invite: string, spectator: string }} links */
function sessionLinks(links) {
  return [
    linkRow("GM link (keep it to yourself)", links.gm, true),
    linkRow("Invite link", links.invite),
    linkRow("Spectator link", links.spectator),
  ];
}

/**
 * @param {string} title
 * @param {{ links: Parameters<typeof sessionLinks>[0], seats?: Record<string, { name: string, link: string }>, warnings?: string[] }} session
 */
export function showLinks(title, { links, seats = {}, warnings = [] }) {
  const players = Object.values(seats).filter(({ link }) => link !== links.gm);
  new Dialog(title, () => [
    sessionLinks(links),
    players.map(({ name, link }) => linkRow(`${name}'s own link`, link)),
    warnings.map((each) => aside(each)),
  ]).open();
}

/**
 * @param {MouseEvent} event
 * @param {string} text
 */
async function copy(event, text) {
  const control = inputOf(event);
  let copied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Plain HTTP on a home network has no clipboard object.
    control.parentElement?.querySelector("input")?.select();
    copied = document.execCommand("copy");
  }
  const news = copied ? "Copied." : "The link is selected. Copy it by hand.";
  notice(control.getBoundingClientRect(), news, "news");
}
