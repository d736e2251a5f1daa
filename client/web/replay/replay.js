// The replay screen. It only sends queries, so the live game goes on untouched behind it.

import { h } from "../core/dom.js";
import { listOf } from "../core/words.js";
import { asksNotice } from "../gm/asks.js";
import { showInAddress } from "../table/address.js";
import { banner } from "../table/banner.js";
import { callOn } from "../table/calling.js";
import { layout, SHARED_TABS } from "../table/layout.js";
import { outage } from "../table/outage.js";
import { linksOf } from "../table/reading.js";
import { requests } from "../table/requests.js";
import { Scene } from "../table/scene.js";
import { compactCard, entryItem } from "../table/story.js";
import { masthead, statusLight } from "../widgets/chrome.js";
import { icon } from "../widgets/icons.js";
import { button, problem, select } from "../widgets/pieces.js";
import { Charts } from "./charts.js";
import { Finder } from "./finder.js";
import { Playhead } from "./playhead.js";
import { takeawayPanel } from "./takeaway.js";
import { Timeline } from "./timeline.js";
import { Tracer } from "./tracer.js";

/** @import { View } from "../core/shapes.js" */
/** @import { Tab } from "../table/layout.js" */

export class Replay {
  #live;
  #leave;
  #playhead;
  #timeline;
  #past;
  #address = 0;
  /** @type {Tab[]} */
  #tabs = [];

  /**
   * @param {Scene} live
   * @param {number} at
   * @param {number} head The last entry that this seat knows of.
   * @param {() => void} leave
   */
  constructor(live, at, head, leave) {
    this.#live = live;
    this.#leave = leave;
    this.#playhead = new Playhead(live.connection, at, head, () => this.#moved());
    this.#timeline = new Timeline(this.#playhead);
    this.#past = new Scene(emptied(live.view), live.connection, new Map(), live.redraw);
    this.#past.replayAt = (seq) => this.#playhead.seek(seq);
    this.#seeAs("");
  }

  /** @param {number} seq An entry that has just been played live. */
  grow(seq) {
    this.#playhead.head = Math.max(this.#playhead.head, seq);
    this.#live.redraw();
  }

  /** Drops all that has been read, and reads this moment again. */
  readAfresh() {
    this.#seeAs((this.#live.isGm && this.#playhead.seat) || "");
  }

  /** @param {string} seat */
  #seeAs(seat) {
    const playhead = this.#playhead;
    playhead.seeAs(seat || undefined);
    this.#timeline.read();
    const finder = new Finder(playhead, this.#live);
    const tracer = new Tracer(playhead);
    const charts = new Charts(playhead);
    this.#tabs = [
      { id: "sheet", label: "State", icon: "sheet", panel: wholeState },
      { id: "find", label: "Find", icon: "search", panel: () => finder.panel() },
      { id: "trace", label: "Trace", icon: "loot", panel: (scene) => tracer.panel(scene) },
      { id: "charts", label: "Charts", icon: "chart", panel: () => charts.panel() },
      {
        id: "share",
        label: "Share",
        icon: "save",
        panel: () => takeawayPanel(this.#live, playhead),
      },
    ];
  }

  #moved() {
    this.#past.view = this.#playhead.view ?? emptied(this.#live.view);
    this.#past.at = this.#playhead.viewAt;
    this.#past.seat = this.#playhead.seat;
    clearTimeout(this.#address);
    // Browsers limit how often the address may change.
    this.#address = setTimeout(() => showInAddress({ at: this.#playhead.at }, "replaceState"), 200);
    this.#live.redraw();
  }

  stop() {
    this.#playhead.pause();
    this.#playhead.moved = () => {};
    this.#timeline.stop();
    clearTimeout(this.#address);
  }

  sketch() {
    const { story, at, refusal } = this.#playhead;
    const told = story.map((entry) => {
      const item = entryItem(entry, null, linksOf(this.#past));
      return { ...item, props: { ...item.props, "aria-current": entry.seq === at || undefined } };
    });
    const latest = story.findLast(({ cards }) => cards?.length);
    return layout(this.#past, {
      key: "replay",
      top: [
        masthead(
          `Replay: ${this.#live.view.session.title}`,
          statusLight(this.#live.connection.status),
          button([icon("stage"), h("span.wide", null, "Back to the table")], this.#leave, {
            class: "primary",
          }),
        ),
        asksNotice(this.#live),
        this.#summons(),
        banner(this.#past, outage(this.#live)),
      ],
      dock: [requests(this.#past), this.#timeline.sketch(this.#eyes())],
      story: [
        h(
          "section.feed",
          { "aria-label": "Story", tabindex: 0 },
          h("div", null, h("ol", null, told), refusal && problem(refusal)),
        ),
      ],
      latest: (latest && compactCard(latest)) || " ",
      tabs: this.#tabs,
    });
  }

  /** The live game must not wait unnoticed for someone who is watching its past. */
  #summons() {
    const reason = callOn(this.#live);
    const back = button("Go back", this.#leave, { class: "primary" });
    return h(
      "div.banner",
      { role: "status" },
      reason && h("div.strip.urgent", null, h("b", null, `${reason} at the table.`), back),
    );
  }

  #eyes() {
    const { seats, you } = this.#live.view;
    if (!this.#live.isGm) return null;
    const others = listOf(seats).filter(({ id }) => id !== you.seat);
    const options = [
      { id: "", label: "As the GM" },
      ...others.map(({ id, name }) => ({ id, label: `As ${name} saw it` })),
      ...[...this.#timeline.removed].map(([id, name]) => ({
        id,
        label: `As ${name} (removed) saw it`,
      })),
      { id: "spectator", label: "As a spectator" },
    ];
    const choose = (/** @type {string} */ seat) => this.#seeAs(seat);
    return select(options, this.#playhead.seat ?? "", choose, { "aria-label": "View as" });
  }
}

/** @param {Scene} scene */
function wholeState(scene) {
  return SHARED_TABS.map(({ id, panel }) => h("div.stack", { key: id }, panel?.(scene)));
}

/**
 * A view with nothing in it, for a moment that has not arrived or cannot be seen.
 * @param {View} view
 * @returns {View}
 */
function emptied({ session, you, dice }) {
  return { session, you, dice, seats: {}, options: {}, characters: {}, can: {} };
}
