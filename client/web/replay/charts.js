// Health over time, and each seat's dice beside what fair dice would give.

import { h } from "../core/dom.js";
import { counted } from "../core/words.js";
import { messageOf } from "../widgets/notices.js";
import { aside, button, card, problem, row } from "../widgets/pieces.js";

/** @import { Playhead } from "./playhead.js" */
/** @typedef {{ id: string, name: string, points: [number, number, number][] }} Series */
/** @typedef {{ label: string, count: number, expected: number }} Bin */
/** @typedef {{ die: string, count: number, mean: number, expected: number, bins: Bin[] }} Tally */
/** @typedef {{ seat: string, name: string, count: number, luck: number, dice: Tally[] }} Luck */
/** @typedef {{ first: number, last: number, more: boolean, next?: number }} Range */

const WIDTH = 300;
const HEIGHT = 64;

export class Charts {
  /** @type {(Range & { health: Series[], dice: Luck[] }) | undefined} */
  #read;
  #asked = false;
  #refusal = "";
  #playhead;

  /** @param {Playhead} playhead */
  constructor(playhead) {
    this.#playhead = playhead;
  }

  /** @param {number} [before] */
  async #load(before) {
    const { connection, seat } = this.#playhead;
    this.#asked = true;
    try {
      this.#read = await connection.query({ type: "charts", seat, before });
    } catch (error) {
      this.#refusal = messageOf(error);
    }
    this.#playhead.moved();
  }

  panel() {
    if (!this.#asked) this.#load();
    const read = this.#read;
    if (!read) return this.#refusal ? problem(this.#refusal) : aside("Reading the log…");
    const health = read.health.map((series) => healthChart(series, read, this.#playhead.at));
    return [
      row(
        aside(`Entries ${read.first.toLocaleString()} to ${read.last.toLocaleString()}.`),
        read.more && button("Earlier", () => this.#load(read.next)),
        read.last < this.#playhead.head && button("Latest", () => this.#load()),
      ),
      card("health", "Health", health.length ? health : aside("No hero has a history yet.")),
      read.dice.map(luckCard),
    ];
  }
}

/**
 * @param {Series} series
 * @param {Range} range
 * @param {number} at
 */
function healthChart({ id, name, points }, { first, last }, at) {
  const top = Math.max(1, ...points.map(([, , max]) => max));
  const lowest = Math.min(...points.map(([, now]) => now));
  const x = (/** @type {number} */ seq) => (WIDTH * (seq - first)) / Math.max(1, last - first);
  const y = (/** @type {number} */ value) => HEIGHT - ((HEIGHT - 2) * value) / top;
  const steps = points.map(([seq, now]) => `H${x(seq)}V${y(now)}`).join("");
  const area = `M${x(points[0]?.[0] ?? first)} ${HEIGHT}${steps}H${WIDTH}V${HEIGHT}z`;
  return figure(
    id,
    `${name}: up to ${top}, and down to ${lowest}`,
    h("path.area", { d: area }),
    h("path.cursor", { d: `M${x(at)} 0V${HEIGHT}` }),
  );
}

/** @param {Luck} luck */
function luckCard({ seat, name, count, luck, dice }) {
  return card(
    seat,
    `${name}'s dice`,
    aside(`${counted(count, "die", "dice")}, higher than ${Math.round(100 * luck)}% of fair runs.`),
    dice.map(diceChart),
  );
}

/** @param {Tally} tally */
function diceChart({ die, count, mean, expected, bins }) {
  const top = Math.max(1, ...bins.flatMap((bin) => [bin.count, bin.expected]));
  const width = WIDTH / bins.length;
  const floor = HEIGHT - 12;
  const y = (/** @type {number} */ value) => floor - ((floor - 2) * value) / top;
  const columns = bins.map((bin, index) => {
    const x = index * width;
    return [
      h("rect.rolled", {
        x: x + 2,
        y: y(bin.count),
        width: width - 4,
        height: floor - y(bin.count),
      }),
      h("path.cursor", { d: `M${x} ${y(bin.expected)}h${width}` }),
      h("text", { x: x + width / 2, y: HEIGHT - 2 }, bin.label),
    ];
  });
  return figure(die, `${count} × ${die}: mean ${mean.toFixed(1)}, expected ${expected}`, columns);
}

/**
 * @param {string} key
 * @param {string} caption
 * @param {import("../core/dom.js").Children} shapes
 */
function figure(key, caption, ...shapes) {
  return h(
    "figure",
    { key },
    h("figcaption", null, caption),
    h("svg.chart", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": true }, shapes),
  );
}
