import { listOf } from "../core/words.js";

/** @import { Connection, Frame } from "../core/connection.js" */
/** @import { Character, Description, Reach, SeatAsk, View, WithId } from "../core/shapes.js" */

/** What a panel draws: one seat's view, of the present or of a moment in the replay. */
export class Scene {
  /** @type {string[]} */
  online = [];
  /** @type {SeatAsk[]} For the owner, those who wait to be let into a seat. */
  asks = [];
  /** @type {Reach | undefined} For the owner, the players' address, if it is another. */
  reach;
  /** The character whose sheet is open, and who acts if this seat commands them. */
  selected = "";
  /** The figure that was last picked on the stage, at whom moves are aimed. */
  target = "";
  /** The figure or thing on the stage that is being looked at. */
  closeup = "";
  /** The tab that was last chosen, which is all that a phone shows. */
  pane = "stage";
  /** The last of those that is in the drawer. */
  drawer = "";
  /** Whether the GM is behind the prep screen. */
  isPreparing = false;
  /** @type {number | undefined} In a replay, the entry that the view is of. */
  at;
  /** @type {string | undefined} In a replay, whose view it is, if it is not one's own. */
  seat;
  /** At the live table, the last entry. */
  head = 1;
  /** Counts the times that the past has changed, by an undo or a takedown. */
  revisions = 0;
  /** @type {(seq: number) => void} */
  replayAt = () => {};
  /** @type {(isPreparing: boolean) => void} Goes to the prep screen, or back. */
  prepare = () => {};
  /** @type {(command: Frame) => Frame} Fits a command to the chosen audience, or throws. */
  address = (command) => command;
  /** @type {{ of?: View["characters"], all: WithId<Character>[] }} */
  #listed = { all: [] };

  /**
   * @param {View} view
   * @param {Connection} connection
   * @param {Map<string, Description>} guide What this seat can send. A replay's is empty.
   * @param {() => void} redraw
   */
  constructor(view, connection, guide, redraw) {
    this.view = view;
    this.connection = connection;
    this.guide = guide;
    this.redraw = redraw;
  }

  get isGm() {
    return this.view.you.role === "gm";
  }

  /** The first GM, who alone holds the complete log, the seed and the links. */
  get isOwner() {
    return Boolean(this.view.you.owner);
  }

  get isLive() {
    return this.guide.size > 0;
  }

  /** Whether the party has been to any place but this one. */
  get hasSetOut() {
    const { place, places } = this.view;
    return listOf(places).some(({ id, visited }) => visited && id !== place?.id);
  }

  get characters() {
    const of = this.view.characters;
    if (this.#listed.of !== of) this.#listed = { of, all: listOf(of) };
    return this.#listed.all;
  }

  /** The living characters that this seat can act for. */
  get commanded() {
    return this.characters.filter(({ id }) => id in this.view.can);
  }

  /** Whose turn it is, if this seat acts for them. */
  get up() {
    return this.commanded.find(({ id }) => id === this.view.combat?.turn?.character);
  }

  /** A GM's turns are those of characters that have no player. */
  get isYourTurn() {
    const up = this.isLive && this.up;
    return Boolean(up && (up.seat ? up.seat === this.view.you.seat : this.isGm));
  }

  /** Who takes, buys and crafts. */
  get actor() {
    const { commanded, selected, view } = this;
    return (
      commanded.find(({ id }) => id === selected) ??
      commanded.find(({ seat, kind }) => seat === view.you.seat && kind === "hero") ??
      commanded.find(({ kind }) => kind === "hero")
    );
  }

  /** Whose sheet is open. */
  get shown() {
    const { characters, selected, view } = this;
    return (
      characters.find(({ id }) => id === selected) ??
      this.actor ??
      characters.find(({ seat }) => seat === view.you.seat)
    );
  }

  /**
   * Whether the server says that this can be sent now.
   * @param {Frame} request
   */
  offers({ type, actor, place }) {
    const { kind, fields = [] } = this.guide.get(type) ?? {};
    if (kind !== "command") return kind === "query";
    // `can` tells only of where the party is.
    const isElsewhere = place && place !== this.view.place?.id;
    if (isElsewhere && fields.some(({ name, required }) => name === "place" && !required))
      return true;
    return [this.view.can.table, this.view.can[actor]].some((types) => types?.includes(type));
  }

  /** @param {Frame} request */
  async command(request) {
    return this.connection.command(this.address(request));
  }

  /** @param {Partial<Pick<Scene, "pane" | "selected" | "target" | "closeup">>} choice */
  choose(choice) {
    Object.assign(this, choice);
    if (choice.pane && choice.pane !== "stage" && choice.pane !== "story")
      this.drawer = choice.pane;
    this.redraw();
  }
}
