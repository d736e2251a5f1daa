// One character's sheet, which is also the way to play them: a press on a line does what it says.

import { h } from "../core/dom.js";
import { labelOf } from "../core/words.js";
import { characterTools } from "../gm/character.js";
import { answerTo } from "../sheet/asking.js";
import { groupPart, groupsOf, inOrder, isWordy } from "../sheet/lines.js";
import { ownPart } from "../sheet/own.js";
import { goodsParts } from "../sheet/pack.js";
import { part } from "../sheet/parts.js";
import { powerParts, powersOf } from "../sheet/powers.js";
import { bodyPart, vitals } from "../sheet/vitals.js";
import { token } from "../stage/token.js";
import { icon } from "../widgets/icons.js";
import { aside, badge, button, card, hiddenMark, inputOf, row } from "../widgets/pieces.js";
import { act, ask } from "./acts.js";
import { openCreation } from "./creation.js";
import { pictureButton, pictureOf } from "./pictures.js";
import { descriptionOf, extraOf } from "./reading.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Character, Gloss, WithId } from "../core/shapes.js" */
/** @import { Scene } from "./scene.js" */

const MOST_FACES = 8;

let showsTools = false;

/** @param {Scene} scene */
export function sheetPanel(scene) {
  const character = scene.shown;
  if (!character) {
    const invitation = creationButton(scene, "Make a hero", "primary");
    const hint = invitation ? "Make a hero, or choose someone" : "Choose someone";
    return card("none", "No sheet is open", aside(`${hint} on the stage.`), row(invitation));
  }
  const { id, sheet, pools, health, dead, description, extra } = character;
  const mayWrite = scene.view.can[id]?.includes("mark_sheet");
  const basis = [sheet, pools, health.max, dead, scene.view.you.role, mayWrite];
  /** @type {Gloss[]} */
  const glosses = answerTo(scene, { type: "legend", target: id }, basis)?.lines ?? [];
  const legend = new Map(glosses.filter(({ pool }) => !pool).map((each) => [each.label, each]));
  const powers = new Set(powersOf(scene, character).map(({ label }) => label));
  const groups = groupsOf(character, legend, powers);
  const words = groups.filter(({ lines }) => lines.every(isWordy));
  const numbers = inOrder(
    groups.filter((group) => !words.includes(group)),
    character,
  );
  const drawn = (/** @type {typeof groups} */ some) =>
    some.map((group) => groupPart(scene, character, group));
  const about = [descriptionOf(scene, character, "div.flavour"), extraOf(character)];

  /** @type {Record<string, Child[]>} */
  const pages = {
    Stats: [drawn(numbers), bodyPart(character), ownPart(scene, character, glosses)],
    Actions: powerParts(scene, character, legend),
    Pack: goodsParts(scene, character),
    Notes: [drawn(words), (description || extra) && part("About", null, about)],
  };
  const filled = Object.entries(pages).filter(([, parts]) => parts.flat().some(Boolean));
  return [
    others(scene, character),
    h(
      "div.sheet",
      { key: id },
      h(
        "section.card.portrait",
        null,
        heading(scene, character),
        vitals(scene, character, glosses),
      ),
      filled.length > 2 &&
        h(
          "div.jumps",
          null,
          filled.map(([name]) => jump(name, character)),
        ),
      filled.map(([name, parts]) =>
        h("div.page", { key: name, "data-page": name, tabindex: -1 }, parts),
      ),
    ),
  ];
}

/**
 * Scrolls to one stretch of the sheet, and takes the keyboard there. The first has the character's
 * name, so that it is plain whose sheet this is however far it has been scrolled.
 * @param {string} name
 * @param {Character} character
 */
function jump(name, character) {
  const isTop = name === "Stats";
  const go = (/** @type {Event} */ event) => {
    const page = inputOf(event).closest(".sheet")?.querySelector(`[data-page="${name}"]`);
    if (!(page instanceof HTMLElement)) return;
    page.focus({ preventScroll: true });
    if (isTop) page.closest(".column")?.scrollTo(0, 0);
    else page.scrollIntoView();
  };
  const label = isTop ? h("b.clipped", null, character.name) : name;
  const spoken = isTop ? `Top of ${character.name}'s sheet` : `Go to ${name}`;
  return button(label, go, { key: name, class: "plain", "aria-label": spoken });
}

/**
 * The way back from somebody else's sheet, or the faces of the seat's other heroes.
 * @param {Scene} scene
 * @param {WithId<Character>} shown
 */
function others(scene, shown) {
  const mine = scene.commanded.filter(({ kind }) => kind === "hero").slice(0, MOST_FACES);
  const open = (/** @type {string} */ selected) => () => scene.choose({ selected });
  const [only] = mine;
  if (only && mine.length === 1) {
    const words = [icon("back"), `Back to ${only.name}`];
    return only.id !== shown.id && button(words, open(""), { class: "way-back" });
  }
  if (!only) return row(!scene.isGm && creationButton(scene, "Make a hero", "primary"));
  const faces = mine.map((hero) =>
    button(token(scene, hero), open(hero.id), {
      key: hero.id,
      class: "plain",
      title: hero.name,
      "aria-label": `Sheet of ${hero.name}`,
      "aria-pressed": hero.id === shown.id,
    }),
  );
  return h("div.row.faces", null, faces);
}

/**
 * @param {Scene} scene
 * @param {WithId<Character>} character
 */
function heading(scene, character) {
  const { name, kind, seat, health, hidden, dead, away } = character;
  const isMine = seat === scene.view.you.seat;
  const player = seat && scene.view.seats[seat]?.name;
  const whose = isMine ? `Your ${kind}` : [labelOf(kind), player && `, played by ${player}`];
  const hasTools = scene.isLive && (scene.isGm || (isMine && kind === "hero"));
  const toggle = () => {
    showsTools = !showsTools;
    scene.redraw();
  };
  const props = { class: "plain", "aria-label": "Sheet tools", "aria-expanded": showsTools };
  return [
    h(
      "div.heading",
      null,
      pictureOf(scene, character, "thumbnail") ?? token(scene, character),
      h(
        "div.whose",
        null,
        h("h2", null, name),
        aside(
          whose,
          " ",
          (dead || !health.max) && badge(labelOf(health.word), dead ? "bad" : ""),
          hidden && hiddenMark(),
          away && badge("Away"),
        ),
      ),
      hasTools && button(icon("more"), toggle, props),
    ),
    hasTools && showsTools && tools(scene, character),
    hasTools && away && row(act(scene, "Back", { type: "back", targets: [character.id] })),
  ];
}

/**
 * What a player writes on their own sheet, and the GM on any.
 * @param {Scene} scene
 * @param {WithId<Character>} character
 */
function tools(scene, character) {
  const { id, name, kind, dead, away, description, description_source } = character;
  const text = description_source ?? description;
  return h(
    "div.tools.stack",
    null,
    row(
      !scene.isGm && ask(scene, "Mark damage", { type: "mark", actor: id }),
      ask(scene, "Rename", { type: "rename", target: id }, { initial: { name } }),
      ask(scene, "Describe", { type: "describe", target: id }, { initial: { text } }),
      pictureButton(scene, id, character, "Portrait"),
      kind === "hero" && !dead && !away && act(scene, "Away", { type: "away", targets: [id] }),
      creationButton(scene, "Make another hero"),
    ),
    characterTools(scene, character),
  );
}

/**
 * @param {Scene} scene
 * @param {string} label
 */
function creationButton(scene, label, style = "") {
  return (
    scene.offers({ type: "create" }) && button(label, () => openCreation(scene), { class: style })
  );
}
