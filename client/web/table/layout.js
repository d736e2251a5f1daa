// The cast, the story and one tab, side by side. A phone shows one of them at a time, and
// under the others the latest of the story, which is where the outcome of a press is told.

import { h } from "../core/dom.js";
import { icon } from "../widgets/icons.js";
import { badge, button } from "../widgets/pieces.js";
import { benchPanel } from "./bench.js";
import { castPanel } from "./cast.js";
import { journalPanel } from "./journal.js";
import { lootPanel } from "./loot.js";
import { sheetPanel } from "./sheet.js";

/** @import { Child } from "../core/dom.js" */
/** @import { IconName } from "../widgets/icons.js" */
/** @import { Scene } from "./scene.js" */

/**
 * @typedef {object} Tab
 * @property {string} id
 * @property {string} label
 * @property {IconName} icon
 * @property {(scene: Scene) => Child} [panel]
 * @property {(scene: Scene) => number} [count] How many things wait there.
 */

/** @param {(object | undefined)[]} maps */
const sizeOf = (...maps) => maps.flatMap((map) => Object.keys(map ?? {})).length;

/** @type {Tab[]} */
const COLUMNS = [
  { id: "story", label: "Story", icon: "story" },
  { id: "cast", label: "Cast", icon: "cast" },
];

/** @type {Tab[]} */
export const SHARED_TABS = [
  { id: "sheet", label: "Sheet", icon: "sheet", panel: sheetPanel },
  {
    id: "loot",
    label: "Loot",
    icon: "loot",
    panel: lootPanel,
    count: ({ view }) => sizeOf(view.piles, view.trades, view.shops),
  },
  { id: "craft", label: "Craft", icon: "craft", panel: benchPanel },
  {
    id: "journal",
    label: "Journal",
    icon: "journal",
    panel: journalPanel,
    count: ({ view }) => sizeOf(view.handouts),
  },
];

/**
 * @param {Scene} scene
 * @param {{ top: Child, story: Child, latest?: string, tabs: Tab[], key?: string }} parts
 */
export function layout(scene, { top, story, latest, tabs, key = "live" }) {
  const first = tabs.find(({ id }) => id === "gm") ?? tabs[0];
  const open = tabs.find(({ id }) => id === scene.pane) ?? first;
  const pane = COLUMNS.some(({ id }) => id === scene.pane) ? scene.pane : "side";
  const tabButtons = [...COLUMNS, ...tabs].map((tab) => {
    const count = tab.count?.(scene);
    return button(
      [icon(tab.icon), h("span", null, tab.label), count ? badge(count, "gold") : null],
      () => scene.choose({ pane: tab.id }),
      {
        key: tab.id,
        class: tab === open && "open",
        "data-tab": tab.id,
        "aria-current": tab.id === scene.pane ? "page" : undefined,
      },
    );
  });
  return h(
    "div.app",
    { key, "data-pane": pane },
    h("div.top", null, top),
    h("main.story", null, story),
    h("aside.column.players", { "aria-label": "Cast", tabindex: 0 }, castPanel(scene)),
    latest &&
      pane !== "story" &&
      button(h("span", null, latest), () => scene.choose({ pane: "story" }), { class: "latest" }),
    h("nav.tabs", { "aria-label": "Panels" }, tabButtons),
    h(
      "aside.column.side",
      { key: open?.id, "aria-label": open?.label, tabindex: 0 },
      open?.panel?.(scene),
    ),
  );
}
