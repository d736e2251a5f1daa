// The bar of moves: what the seat's character can do now.

import { h } from "../core/dom.js";
import { counted } from "../core/words.js";
import { linksButton } from "../gm/seats.js";
import { numbered } from "../stage/token.js";
import { icon } from "../widgets/icons.js";
import { button, row, select } from "../widgets/pieces.js";
import { act, ask } from "./acts.js";
import { aimTray, likeliest, make, takeAim } from "./aim.js";
import { openAllMoves } from "./all-moves.js";
import { openCreation } from "./creation.js";
import { notesOn, outlookOn } from "./move-words.js";
import { areCurrent, chooseMover, mover, movesFor, pickUp } from "./moves.js";
import { shelf } from "./shelf.js";

/** @import { BarredMove, Character, Move, Moves, WithId } from "../core/shapes.js" */
/** @import { Scene } from "./scene.js" */

/** @type {WeakMap<Scene, Moves>} It stays, inert, until the next turn's moves are known. */
const lastShown = new WeakMap();

/** @param {Scene} scene */
export function actionBar(scene) {
  const actor = mover(scene);
  const away = scene.characters.find((each) => each.away && each.seat === scene.view.you.seat);
  if (away && !scene.isGm && (!actor || actor.away)) return absence(scene, away);
  const heard = actor && movesFor(scene, actor.id);
  const fresh = actor && areCurrent(scene, actor.id) ? heard : undefined;
  const tray = aimTray(scene);
  if (tray) return tray;
  if (!actor) return scene.isGm ? cues(scene) : invitation(scene);
  if (fresh) lastShown.set(scene, fresh);
  const { moves = [], barred = [] } = lastShown.get(scene) ?? {};
  const usual = moves.filter(({ minor, group }) => !minor && group !== "answer");
  // A player's turn is played for them only from under More.
  const auto = usual.find(({ id }) => id === "auto" && (!actor.seat || scene.isYourTurn));
  const end = usual.find(({ id }) => id === "end_turn");
  const cards = usual.filter(({ group }) => group !== "turn");
  const isWaiting = scene.view.combat?.order.includes(actor.id) && !cards.length;
  const press = (/** @type {Move} */ move) => (/** @type {Event} */ event) =>
    fresh && pickUp(scene, actor.id, move, event);
  const inert = { "aria-disabled": fresh ? undefined : true };
  return h(
    "section.actions",
    { key: "bar", "aria-label": `Moves of ${actor.name}` },
    h(
      "div.head",
      null,
      whoActs(scene, actor),
      h("p", { class: scene.isYourTurn && "yours" }, standing(scene, actor)),
      button("More…", () => openAllMoves(scene, actor), { class: "plain" }),
      end && button(end.label, press(end), { key: "end", ...inert }),
    ),
    shelf(
      { "aria-label": "Moves", tabindex: isWaiting && 0 },
      auto &&
        button(h("b", null, auto.label), press(auto), {
          key: "auto",
          title: auto.does,
          class: "move primary",
          ...inert,
        }),
      cards.map((move) =>
        isOnePress(move)
          ? attack(scene, actor, move, Boolean(fresh))
          : button(face(move), press(move), { ...propsOf(move), ...inert }),
      ),
      isWaiting && barred.filter(({ minor, group }) => !minor && group !== "turn").map(waiting),
    ),
  );
}

/** @param {Move} move */
function isOnePress({ group, targets }) {
  return group === "attack" && targets && (targets.most ?? 1) === 1;
}

/** @param {Move} move */
function propsOf(move) {
  return {
    key: move.id,
    class: "move",
    "data-group": move.group,
    title: [notesOn(move), move.about].filter(Boolean).join("\n") || undefined,
    "data-move": move.id,
  };
}

/**
 * Its name; what it does; and what it costs, with its chance or its target.
 * @param {Move | BarredMove} move
 */
function face(move) {
  const chance = "command" in move && !move.targets ? outlookOn(move) : "";
  return [
    move.verb && h("span.spoken", null, `${move.verb} `),
    h("b", null, move.label),
    h("small", null, move.does ?? move.about),
    h("small.foot", null, [move.cost, chance].filter(Boolean).join(" · ")),
  ];
}

/**
 * One press strikes the target that it names. The button beside it opens the other targets.
 * @param {Scene} scene
 * @param {WithId<Character>} actor
 * @param {Move} move
 * @param {boolean} isFresh
 */
function attack(scene, actor, move, isFresh) {
  const target = likeliest(scene, move);
  if (!target) return null;
  const aim = () => isFresh && takeAim(scene, actor.id, move);
  const strike = (/** @type {Event} */ event) =>
    target.warning ? aim() : isFresh && make(scene, move, [target.id], { event });
  const inert = { "aria-disabled": isFresh ? undefined : true };
  // A narrow button cuts the name short, but not the number that tells one goblin from another.
  const { stem, number } = numbered(target.name);
  const whom = [h("span", null, `${stem} `), number && h("span.number", null, number)];
  const foot = [icon("sword"), whom, h("em", null, target.chance)];
  const deed = move.verb ? `Attack ${target.name} with ` : `Attack ${target.name}: `;
  const title = [h("span.spoken", null, deed), h("b", null, move.label)];
  const hasMore = move.choices || (move.targets?.among.length ?? 0) > 1;
  return h(
    "div.split",
    { key: move.id },
    button([title, h("small", null, notesOn(move)), h("small.foot", null, foot)], strike, {
      ...propsOf(move),
      ...inert,
    }),
    hasMore &&
      button(icon("aim"), aim, {
        class: "move narrow",
        "data-group": move.group,
        "aria-label": `Aim ${move.label}`,
        title: "Another target, or other choices",
        ...inert,
      }),
  );
}

/**
 * Between turns the moves are there to be read, and not to be pressed.
 * @param {BarredMove} move
 */
function waiting(move) {
  const props = { key: move.id, "data-group": move.group, title: move.about };
  return h("div.move.waiting", props, face(move));
}

/**
 * @param {Scene} scene
 * @param {WithId<Character>} actor
 */
function standing({ view, isYourTurn }, actor) {
  if (!view.combat) return "";
  const { character = "", actions = 1 } = view.combat.turn ?? {};
  const left = actions > 1 ? ` · ${counted(actions, "action")}` : "";
  if (character === actor.id) return `${isYourTurn ? "Your turn" : "Their turn"}${left}`;
  return `${view.characters[character]?.name ?? "The GM"} is up`;
}

/**
 * @param {Scene} scene
 * @param {WithId<Character>} actor
 */
function whoActs(scene, actor) {
  if (scene.commanded.length < 2 && !scene.isGm) return h("b", null, actor.name);
  const options = scene.commanded.map(({ id, name }) => ({ id, label: name }));
  if (scene.isGm && !scene.up) options.unshift({ id: "", label: "Nobody" });
  return select(options, actor.id, (id) => chooseMover(scene, id), { "aria-label": "Who acts" });
}

/**
 * @param {Scene} scene
 * @param {WithId<Character>} hero
 */
function absence(scene, { name }) {
  const back = act(scene, "Back", { type: "back" }, { class: "primary" });
  return h("section.invitation", { "aria-label": "Your hero" }, row(back, `${name} is away.`));
}

/**
 * What a GM does most, while acting for nobody.
 * @param {Scene} scene
 */
function cues(scene) {
  const kinds = new Set(scene.commanded.map(({ kind, away }) => !away && kind));
  const isAlone = Object.keys(scene.view.seats).length < 2;
  const isWaiting = scene.online.every((seat) => seat === scene.view.you.seat);
  const isGathering = scene.isOwner && (isWaiting || !(scene.hasSetOut || kinds.has("monster")));
  const options = scene.commanded.map(({ id, name }) => ({ id, label: name }));
  const actAs = (/** @type {string} */ id) => chooseMover(scene, id);
  return h(
    "section.cues",
    { "aria-label": "Cues" },
    isGathering && linksButton(scene, "Invite players", { class: isWaiting && "primary" }),
    kinds.has("hero") &&
      kinds.has("monster") &&
      act(scene, [icon("sword"), "Roll initiative"], { type: "fight" }, { class: "danger" }),
    kinds.has("hero") && ask(scene, "Call a check", { type: "ask_check" }),
    !isAlone && ask(scene, "Call a roll", { type: "ask_roll" }),
    ask(scene, "Bring on monsters", { type: "spawn" }),
    options.length > 0 &&
      select([{ id: "", label: "Act as…" }, ...options], "", actAs, { "aria-label": "Who acts" }),
  );
}

/** @param {Scene} scene */
function invitation(scene) {
  if (!scene.offers({ type: "create" })) return null;
  const create = button("Make a hero", () => openCreation(scene), { class: "primary" });
  return h("section.invitation", { "aria-label": "Your hero" }, row(create, "to join the tale."));
}
