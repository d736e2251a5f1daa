// The live table: it keeps the view current, and puts the panels together.

import { coalesced, draw, h, page } from "../core/dom.js";
import { patched } from "../core/patch.js";
import { asksNotice } from "../gm/asks.js";
import { gmPanel } from "../gm/screen.js";
import { undoButtons } from "../gm/undo.js";
import { prepScreen } from "../prep/prep.js";
import { Replay } from "../replay/replay.js";
import { masthead, statusLight } from "../widgets/chrome.js";
import { closeDialogs, showInDialogs } from "../widgets/dialog.js";
import { icon } from "../widgets/icons.js";
import { announce, clearNotices } from "../widgets/notices.js";
import { button, iconButton } from "../widgets/pieces.js";
import { actionBar } from "./actions.js";
import { putTableBehind, screenInAddress, showInAddress } from "./address.js";
import { Audience } from "./audience.js";
import { banner } from "./banner.js";
import { call } from "./calling.js";
import { openCommands } from "./commands.js";
import { openOnRecap } from "./evening.js";
import { Feed } from "./feed.js";
import { news, refreshReading } from "./following.js";
import { layout, SHARED_TABS } from "./layout.js";
import { Line } from "./line.js";
import { openMenu } from "./menu.js";
import { outage } from "./outage.js";
import { peopleButton } from "./people.js";
import { requests } from "./requests.js";
import { Scene } from "./scene.js";
import { Tray } from "./tray.js";

/** @import { Connection, Frame } from "../core/connection.js" */
/** @import { Description, Entry, Reach, SeatAsk, View } from "../core/shapes.js" */
/** @import { Child } from "../core/dom.js" */
/** @import { IconName } from "../widgets/icons.js" */
/** @import { Screen } from "./address.js" */
/** @import { Door } from "./door.js" */
/** @import { Tab } from "./layout.js" */

/** @type {Tab} */
const GM_TAB = { id: "gm", label: "GM", icon: "crown", panel: gmPanel };

const MUTED = "The GM has muted you. You can still play.";

export class Table {
  /** @type {number | undefined} The last entry received, from which a new socket resumes. */
  seq;
  redraw = coalesced(() => this.#draw());
  /** @type {Replay | undefined} */
  #replay;
  #role = "";
  #door;
  #scene;
  #audience;
  #feed;
  #line;
  #tray;

  /**
   * @param {Connection} connection
   * @param {Door} door
   * @param {View} view
   */
  constructor(connection, door, view) {
    this.#door = door;
    this.#scene = new Scene(view, connection, new Map(), this.redraw);
    this.#scene.replayAt = (at) => this.#go({ at });
    this.#scene.prepare = (isPreparing) => this.#go({ isPreparing });
    this.#feed = new Feed(this.#scene);
    this.#audience = new Audience(this.#scene);
    this.#scene.address = (command) => this.#audience.govern(command);
    this.#tray = new Tray(this.#scene, this.#audience);
    this.#line = new Line(this.#scene, this.#feed, this.#audience, this.#tray);
    addEventListener("popstate", () => this.#show(screenInAddress()));
  }

  /** @param {Frame} welcome */
  welcome({ view, seq, gap, online, asks = [], reach }) {
    const isFirst = this.seq === undefined;
    if (gap || seq < (this.seq ?? Infinity)) {
      this.seq = seq;
      if (!isFirst) this.#dropReplies();
      this.#feed.openAt(seq);
    }
    this.#scene.head = seq;
    this.#scene.online = online;
    this.#see(view);
    this.showAsks(asks);
    this.showReach(reach);
    refreshReading();
    if (isFirst) {
      putTableBehind();
      this.#show(screenInAddress());
    }
  }

  /** @param {Entry} entry */
  take(entry) {
    this.seq = Math.max(entry.seq, this.seq ?? 0);
    this.#scene.head = Math.max(entry.seq, this.#scene.head);
    if (entry.changes) this.#see(patched(this.#scene.view, entry.changes));
    for (const event of entry.events.filter(({ type }) => type === "taken_down")) {
      this.#dropReplies();
      this.#feed.takeDown(event.entry);
    }
    if (entry.events.some(({ how }) => how === "takes down")) this.#replay?.readAfresh();
    if (entry.events.some(({ type }) => type === "restored")) this.#scene.revisions++;
    this.#feed.add(entry);
    refreshReading();
    this.redraw();
    this.#replay?.grow(entry.seq);
  }

  /** @param {string[]} online */
  presence(online) {
    this.#scene.online = online;
    refreshReading();
    this.redraw();
  }

  /** @param {SeatAsk[]} asks */
  showAsks(asks) {
    const known = new Set(this.#scene.asks.map(({ code }) => code));
    const names = asks.filter(({ code }) => !known.has(code)).map(({ name }) => name);
    if (names.length) announce(`At the door: ${names.join(", ")}.`);
    this.#scene.asks = asks;
    showInDialogs(asksNotice(this.#scene));
    this.redraw();
  }

  /** @param {Reach} [reach] */
  showReach(reach) {
    this.#scene.reach = reach;
    this.redraw();
  }

  /** @param {View} view */
  #see(view) {
    const scene = this.#scene;
    const wasUp = scene.isYourTurn;
    scene.view = view;
    // When a player's turn comes, it is their own sheet that they need.
    if (scene.isYourTurn && !wasUp && !scene.isGm) scene.selected = "";
    if (view.you.role !== this.#role) {
      if (this.#role === "gm") closeDialogs();
      if (this.#role) {
        this.#dropReplies();
        this.#feed.openAt(this.seq ?? 0);
      }
      this.#role = view.you.role;
      this.#learnCommands();
    }
    this.redraw();
  }

  /** What this seat may see of the past has changed, so no earlier answer can be trusted. */
  #dropReplies() {
    this.#scene.connection.askAgain();
    this.#scene.revisions++;
    clearNotices();
    this.#line.clearReplies();
    this.#replay?.readAfresh();
  }

  async #learnCommands() {
    /** @type {{ commands: Description[] }} */
    const { commands } = await this.#scene.connection.query({ type: "commands" });
    this.#scene.guide = new Map(commands.map((each) => [each.type, each]));
    news.dispatchEvent(new Event("guide"));
    this.redraw();
  }

  /** @param {Screen} screen */
  #go(screen) {
    this.#replay?.stop();
    showInAddress(screen, "pushState");
    this.#show(screen);
  }

  /** @param {Screen} screen */
  #show({ at, isPreparing = false }) {
    const head = this.seq ?? 1;
    this.#replay?.stop();
    this.#replay = at ? new Replay(this.#scene, at, head, () => this.#go({})) : undefined;
    this.#scene.isPreparing = isPreparing;
    this.redraw();
  }

  #draw() {
    const scene = this.#scene;
    if (scene.connection.status === "closed") return;
    call(scene);
    draw(page, this.#replay?.sketch() ?? this.#sketch());
    if (!this.#replay && scene.isLive) openOnRecap(scene);
  }

  #sketch() {
    const scene = this.#scene;
    const { seats, you } = scene.view;
    const top = [this.#masthead(), asksNotice(scene), banner(scene, outage(scene))];
    if (scene.isPreparing && scene.isGm) return prepScreen(scene, top);
    const speaks = you.role !== "spectator";
    this.#line.draw();
    return layout(scene, {
      top,
      dock: [requests(scene), actionBar(scene)],
      story: this.#feed.element,
      underStory: [
        speaks && this.#tray.sketch(),
        seats[you.seat]?.muted && h("p.strip", { role: "status" }, MUTED),
        speaks && this.#line.element,
      ],
      audience: speaks && this.#audience.reminder(),
      latest: this.#feed.latest,
      tabs: scene.isGm ? [...SHARED_TABS, GM_TAB] : SHARED_TABS,
    });
  }

  #masthead() {
    const scene = this.#scene;
    /** @type {(name: IconName, label: string, press: () => void, props?: object) => Child} */
    const tool = (name, label, press, props) =>
      button([icon(name), h("span.wide", null, label)], press, {
        key: name,
        class: "plain",
        ...props,
      });
    const prepare = (/** @type {boolean} */ isPreparing) => () => scene.prepare(isPreparing);
    return masthead(
      scene.view.session.title,
      statusLight(scene.connection.status),
      peopleButton(scene),
      undoButtons(scene),
      scene.isGm &&
        (scene.isPreparing
          ? tool("stage", "Back to the table", prepare(false), { key: "prep", class: "primary" })
          : tool("prep", "Prep", prepare(true))),
      tool("rewind", "Replay", () => this.#go({ at: this.seq ?? 1 })),
      iconButton("search", "All commands", () => openCommands(scene)),
      iconButton("menu", "Menu", () => openMenu(scene, this.#door)),
    );
  }
}
