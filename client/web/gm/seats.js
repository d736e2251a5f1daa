import { h } from "../core/dom.js";
import { labelOf, listOf } from "../core/words.js";
import { act, ask, askFirst } from "../table/acts.js";
import { Dialog } from "../widgets/dialog.js";
import { openInvitation } from "../widgets/invitation.js";
import { linkRow } from "../widgets/links.js";
import { attempt } from "../widgets/notices.js";
import { badge, button, row } from "../widgets/pieces.js";

/** @import { Frame } from "../core/connection.js" */
/** @import { Scene } from "../table/scene.js" */

/** @param {Scene} scene */
export function seatTools(scene) {
  const others = listOf(scene.view.seats).filter(({ id }) => id !== scene.view.you.seat);
  const lines = others.map(({ id: seat, name, role, muted }) => {
    const named = (/** @type {string} */ label) => ({ "aria-label": `${label} ${name}` });
    const [muting, type] = muted ? ["Unmute", "unmute"] : ["Mute", "mute"];
    return h(
      "li.seat",
      { key: seat },
      h("h3", null, name, scene.online.includes(seat) ? badge("Online", "good") : badge("Offline")),
      row(
        scene.isOwner && [
          askFirst(
            scene,
            "New link",
            `${name}'s present link stops working at once, until you send them the new one.`,
            { type: "reissue", seat },
            named("New link for"),
          ),
          role === "gm"
            ? act(scene, "Make a player", { type: "demote", seat })
            : promotion(scene, seat, name),
        ],
        role !== "gm" && act(scene, muting, { type, seat }, named(muting)),
        (role !== "gm" || scene.isOwner) &&
          ask(scene, "Remove", { type: "remove", seat }, named("Remove")),
      ),
    );
  });
  return [
    row(
      scene.isOwner && linksButton(scene, "Invite players", { class: !others.length && "primary" }),
      ask(scene, "Make a seat", { type: "invite" }),
    ),
    lines.length > 0 && h("ul", { "aria-label": "Seats" }, lines),
  ];
}

/**
 * @param {Scene} scene
 * @param {string} seat
 * @param {string} name
 */
function promotion(scene, seat, name) {
  const warning = `${name} will see the GM's secrets, past and present. That cannot be unseen.`;
  return askFirst(scene, "Make co-GM", warning, { type: "promote", seat });
}

/**
 * @param {Scene} scene
 * @param {string} label
 * @param {import("../core/dom.js").Props} props
 */
export function linksButton(scene, label, props) {
  return button(label, (event) => attempt(event, () => showInvitation(scene)), props);
}

/** @param {Scene} scene */
async function showInvitation(scene, title = "Invite players") {
  const warning = "The present link and its code stop working. Those who have joined stay.";
  const read = async () => {
    const [invitation, { links }] = await Promise.all([
      scene.connection.query({ type: "invitation" }),
      scene.connection.query({ type: "links" }),
    ]);
    const seats = listOf(scene.view.seats).filter(({ id }) => id !== scene.view.you.seat);
    const others = [
      linkRow("Spectator link", links.spectator),
      seats.map(({ id, name }) => links[id] && linkRow(`${name}'s own link`, links[id])),
      row(askFirst(scene, "Replace the invite", warning, { type: "reissue", seat: "invite" })),
    ];
    return { ...invitation, down: scene.reach?.down, others };
  };
  await openInvitation(title, read, (close) =>
    button("Back to the table", close, { class: "primary grand" }),
  );
  scene.redraw(); // Any notice of a new address has been answered.
}

/**
 * Shows the link that a command has made, if it made one, and whose it is.
 * @param {Scene} scene
 * @param {Frame} ack
 */
export async function showLink(scene, { link }) {
  if (!link) return;
  let label = "Link";
  const dialog = new Dialog("A new link", () => linkRow(label, link)).open();
  /** @type {{ links: Record<string, string> }} */
  const { links } = await scene.connection.query({ type: "links" }).catch(() => ({ links: {} }));
  // A seat's own link, once replaced, can ask nothing more.
  const [holder = scene.view.you.seat] =
    Object.entries(links).find((pair) => pair[1] === link) ?? [];
  if (holder === "invite") {
    dialog.close();
    return showInvitation(scene, "A new invite link");
  }
  const name = scene.view.seats[holder]?.name;
  label = name ? `${name}'s own link` : `${labelOf(holder)} link`;
  dialog.title = name ? `A new link for ${name}` : `A new ${holder} link`;
  dialog.draw();
}
