// The server's sessions: the last played, the rest, the archive and the bin.

import { h } from "../core/dom.js";
import { counted, when } from "../core/words.js";
import { icon } from "../widgets/icons.js";
import { attempt } from "../widgets/notices.js";
import { aside, badge, button, card, labelled, line, row, withValue } from "../widgets/pieces.js";
import { askToPurge, openHousekeeping } from "./housekeeping.js";
import { invite, play } from "./tables.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Desk } from "./desk.js" */

/**
 * @typedef {object} Summary
 * @property {string} session
 * @property {string} title
 * @property {string} ruleset
 * @property {number} entries
 * @property {number} created
 * @property {number} played
 * @property {"active" | "archived" | "deleted"} status
 * @property {number} [kept_until] In the bin.
 */

/** More would push the start of a new session off the screen. */
const AT_HAND = 3;
const SHOWN = 50;

/** @type {Record<string, string>} What is being looked for, in each long list. */
const sought = {};

/** @param {Desk} desk */
export function sessionCards(desk) {
  const [latest, ...rest] = withStatus(desk, "active");
  const lineOf = (/** @type {Summary} */ each) => sessionLine(desk, each, waysIn(desk, each));
  const older = rest.slice(AT_HAND);
  return [
    latest &&
      h(
        "section.card.last-played",
        { key: latest.session },
        h(
          "div",
          null,
          h("div.eyebrow", null, "Carry on"),
          h("h2", null, latest.title),
          aside(badge(desk.systemTitle(latest.ruleset), "gold"), " ", lastPlayed(latest)),
        ),
        row(waysIn(desk, latest, true)),
      ),
    rest.length > 0 &&
      card(
        "sessions",
        "Other sessions",
        h("ul", null, rest.slice(0, AT_HAND).map(lineOf)),
        shelf(desk, "Older", older, lineOf),
      ),
  ];
}

/** @param {Desk} desk */
export function putAwayCard(desk) {
  const back = (/** @type {string} */ type, /** @type {Summary} */ { session, title }) =>
    button("Take back", (event) => attempt(event, () => desk.change({ type, session })), {
      "aria-label": `Take back ${title}`,
    });
  const archived = shelf(desk, "Archive", withStatus(desk, "archived"), (each) =>
    sessionLine(desk, each, [back("unarchive", each), moreButton(desk, each)]),
  );
  const binned = shelf(desk, "Bin", withStatus(desk, "deleted"), (each) =>
    sessionLine(desk, each, [
      back("undelete", each),
      button("Delete for good", () => askToPurge(desk, each), {
        class: "danger",
        "aria-label": `Delete for good: ${each.title}`,
      }),
    ]),
  );
  return (archived || binned) && h("section.card", { key: "put away" }, archived, binned);
}

/**
 * @param {Desk} desk
 * @param {Summary["status"]} wanted
 */
function withStatus(desk, wanted) {
  return (desk.sessions ?? []).filter(({ status }) => status === wanted);
}

/**
 * A folded list of any length.
 * @param {Desk} desk
 * @param {string} name
 * @param {Summary[]} sessions
 * @param {(each: Summary) => Child} lineOf
 */
function shelf(desk, name, sessions, lineOf) {
  if (!sessions.length) return null;
  const value = sessions.length > SHOWN ? (sought[name] ?? "") : "";
  const oninput = withValue((typed) => {
    sought[name] = typed;
    desk.redraw();
  });
  const found = sessions.filter(({ title, session }) =>
    `${title} ${session}`.toLowerCase().includes(value.toLowerCase()),
  );
  return h(
    "details",
    { key: name },
    h("summary", null, `${name} (${sessions.length.toLocaleString()})`),
    sessions.length > SHOWN && labelled("Find", h("input", { type: "search", value, oninput })),
    h("ul", null, found.slice(0, SHOWN).map(lineOf)),
    found.length > SHOWN && aside(`And ${counted(found.length - SHOWN, "other")}.`),
  );
}

/**
 * @param {Desk} desk
 * @param {Summary} summary
 * @param {Child} buttons
 */
function sessionLine(desk, summary, buttons) {
  const { session, title, ruleset, kept_until } = summary;
  const kept = kept_until && ` Kept until at least ${when(kept_until)}.`;
  const words = [
    h("h3", null, title, " ", badge(desk.systemTitle(ruleset), "gold")),
    aside(lastPlayed(summary), kept),
  ];
  return line(session, words, buttons);
}

/** @param {Summary} summary */
function lastPlayed({ entries, created, played }) {
  // A rename is an entry but not play, and an import does not know when it was played.
  if (played > created) return `Last played ${when(played)}.`;
  return `Made ${when(created)}${entries > 1 ? "" : ", and not yet played"}.`;
}

/**
 * @param {Desk} desk
 * @param {Summary} summary
 */
function waysIn(desk, summary, leads = false) {
  const { connection } = desk;
  return [
    button(
      [icon("play"), "Play"],
      (event) => attempt(event, () => play(connection, summary.session)),
      { class: leads && "primary grand", "aria-label": `Play ${summary.title}` },
    ),
    button([icon("cast"), "Invite"], (event) => attempt(event, () => invite(connection, summary)), {
      class: leads && "grand",
      "aria-label": `Invite to ${summary.title}`,
    }),
    moreButton(desk, summary),
  ];
}

/**
 * @param {Desk} desk
 * @param {Summary} summary
 */
function moreButton(desk, summary) {
  return button("More…", () => openHousekeeping(desk, summary), {
    class: "plain",
    "aria-label": `More for ${summary.title}`,
  });
}
