// The GM's drawer: what is needed while the game runs. All else is in prep, or in All commands.

import { h } from "../core/dom.js";
import { counted, listOf } from "../core/words.js";
import { turnTo } from "../prep/desk.js";
import { act, ask } from "../table/acts.js";
import { eveningButtons } from "../table/evening.js";
import { icon } from "../widgets/icons.js";
import { aside, badge, button, hiddenMark, line, row } from "../widgets/pieces.js";
import { dropsOf, entryLine, Muster, Search } from "./finder.js";
import { gmNotes } from "./notes.js";
import { optionsButton } from "./options.js";
import { drawLines, launchButton } from "./reveal.js";
import { seatTools } from "./seats.js";

/** @import { Child, Children } from "../core/dom.js" */
/** @import { Scene } from "../table/scene.js" */
/** @import { IconName } from "../widgets/icons.js" */
/** @import { CompendiumRow } from "../core/shapes.js" */

/** @type {Record<string, string>} What puts an entry into play from here, by its command. */
const VERBS = { spawn: "Spawn", grant: "Give", afflict: "Afflict", teach: "Teach" };
const KINDS = ["monsters", "items", ""];

const search = new Search("monsters");
const muster = new Muster();
/** Which one of the folds is open. */
let unfolded = "";

/** @param {Scene} scene */
export function gmPanel(scene) {
  const tool = (/** @type {string} */ label, /** @type {string} */ type) =>
    ask(scene, label, { type });
  const { combat, scene: pinned, seats, tables, evening } = scene.view;
  const draws = drawLines(scene, listOf(scene.view.draws));
  /** @type {(name: IconName, title: string, note: Child, body: () => Children) => Child} */
  const fold = (name, title, note, body) => {
    const isOpen = unfolded === title;
    const flip = () => {
      unfolded = isOpen ? "" : title;
      scene.redraw();
      setTimeout(() => document.querySelector(".fold.open")?.scrollIntoView({ block: "nearest" }));
    };
    const words = [icon(name), h("span", null, title), h("small", null, note), icon("forward")];
    return h(
      "section.fold",
      { key: title, class: isOpen && "open" },
      h("h2", null, button(words, flip, { "aria-expanded": isOpen })),
      isOpen && h("div.stack", null, body()),
    );
  };
  return [
    notesCard(scene),
    h(
      "ul.at-hand",
      { "aria-label": "Encounters" },
      listOf(scene.view.encounters).map((each) =>
        line(
          each.id,
          [h("b", null, each.name), aside(each.monsters.join(", "))],
          launchButton(scene, each, { class: "danger" }),
        ),
      ),
    ),
    h(
      "div.folds",
      null,
      fold("search", "Compendium", "spawn, give", () => finder(scene)),
      fold(
        "die",
        "Tables",
        draws.length ? badge(`${draws.length} unshown`, "secret") : listOf(tables).length || "",
        () => [
          h("ul", null, tableLines(scene)),
          !tables && row(button("Write a table", () => turnTo(scene, "tables"))),
          h("ul.stack", null, draws),
        ],
      ),
      fold("sword", "Fight", combat && `round ${combat.round}`, () => [fightTools(scene)]),
      fold("cast", "The party", "rolls, rest, rewards", () => [
        row(tool("Ask for a roll", "ask_roll"), tool("Ask for a check", "ask_check")),
        row(tool("Damage", "damage"), tool("Heal", "heal"), tool("Condition", "afflict")),
        row(tool("Award", "award"), tool("Rest", "rest")),
      ]),
      fold("stage", "Scene", "words, bystanders", () => [
        row(
          ask(scene, "Pin a scene", { type: "scene" }, { initial: { text: pinned?.source } }),
          pinned && tool("Unpin", "clear_scene"),
          tool("Speak as", "say"),
          tool("Bystander", "bystander"),
          tool("Obstacle or trap", "obstacle"),
        ),
      ]),
      fold(
        "crown",
        "Session",
        `${counted(listOf(seats).length, "seat")}, evening ${evening?.number ?? 1}`,
        () => [
          row(
            tool("Pause", "pause"),
            tool("Bookmark", "bookmark"),
            optionsButton(scene),
            eveningButtons(scene),
          ),
          seatTools(scene),
          row(
            tool("Reveal the dice key", "reveal_key"),
            scene.isOwner && tool("Move to a fresh seed", "reseed"),
          ),
        ],
      ),
    ),
  ];
}

/**
 * The notes on the party's place or, before it has been to one, those to begin with.
 * @param {Scene} scene
 */
function notesCard(scene) {
  const { place, notes } = scene.view;
  if (!place) return null;
  const own = listOf(notes);
  const first = own.find(({ text }) => /^\W*start here/i.test(text));
  const shown = place.notes ?? (scene.hasSetOut ? undefined : first);
  const isFirst = shown && shown === first;
  const edit = () => turnTo(scene, "places", place.id);
  return h(
    "section.card.gm-notes",
    { key: place.id, class: !shown && "empty" },
    h(
      "header",
      null,
      h("h2", null, place.notes ? `Notes on ${place.name}` : "Your notes"),
      hiddenMark("Secret"),
      !isFirst &&
        button(icon("prep"), edit, {
          class: "plain",
          "aria-label": "Edit this place",
          title: "Edit this place",
        }),
    ),
    shown
      ? h(
          "div.scroll",
          { tabindex: 0, role: "region", "aria-label": "Notes" },
          gmNotes(scene, place.id, shown),
        )
      : aside("What you note on a place in Prep is here when the party is."),
  );
}

/** @param {Scene} scene */
function finder(scene) {
  const play = (/** @type {CompendiumRow} */ { name, play }) => {
    const verb = play && VERBS[play.type];
    if (!verb) return null;
    const request = { type: play.type, ...play.given };
    const props = { "aria-label": `${verb} ${name}` };
    return play.type === "spawn"
      ? act(scene, verb, { ...request, ...muster.how }, { ...props, key: verb })
      : ask(scene, verb, request, props);
  };
  return [
    search.tabs(scene, KINDS),
    search.box(scene, "Search the compendium"),
    search.kind !== "items" && muster.controls(scene),
    search.page(scene, (entry) =>
      entryLine(scene, entry, dropsOf(scene, entry, muster.how), play(entry)),
    ),
  ];
}

/** @param {Scene} scene */
function tableLines(scene) {
  return listOf(scene.view.tables).map(({ id, name, size, deck }) =>
    line(
      id,
      [h("b", null, name), aside(counted(size, deck ? "card" : "row"))],
      deck && act(scene, "Shuffle", { type: "shuffle", table: id }, { class: "plain" }),
      act(scene, "Draw", { type: "draw", table: id }, { "aria-label": `Draw on ${name}` }),
    ),
  );
}

/** @param {Scene} scene */
function fightTools(scene) {
  const { up, view } = scene;
  if (!view.combat)
    return row(
      act(scene, "Start a fight", { type: "fight" }, { class: "danger" }),
      ask(scene, "Ambush", { type: "fight" }),
      ask(scene, "Pass rounds", { type: "pass_rounds" }),
    );
  return row(
    up && !up.seat && act(scene, "Play all monsters", { type: "auto", actor: up.id, all: true }),
    ask(scene, "Enlist", { type: "enlist" }),
    ask(scene, "Reorder", { type: "reorder" }),
    ask(scene, "End the fight", { type: "end_fight" }),
  );
}
