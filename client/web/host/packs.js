// The packs of a new session: choosing them, and sending them to the server in parts.

import { h } from "../core/dom.js";
import { packOf } from "../core/packs.js";
import { upload } from "../core/transfers.js";
import { button, labelled, row } from "../widgets/pieces.js";
import { chooser } from "./chooser.js";

/** @import { Connection } from "../core/connection.js" */
/** @import { Progress } from "../core/transfers.js" */
/** @typedef {ReturnType<typeof packOf>} Pack */

const PACK_FILES = ".zip,.yml,.yaml,.json,.csv,.tsv,.md,.markdown,.txt";

export class PackPicker {
  /** @type {Pack[]} */
  #chosen = [];
  /** @type {Set<Pack>} Those that have been sent, or failed to be. */
  #tried = new Set();
  /** @type {{ label: string, value: number, max: number } | undefined} */
  #step;
  #connection;
  #redraw;
  #changed;

  /**
   * @param {Connection} connection
   * @param {() => void} redraw
   * @param {() => void} changed Called when a pack is added, replaced or left out.
   */
  constructor(connection, redraw, changed) {
    this.#connection = connection;
    this.#redraw = redraw;
    this.#changed = changed;
  }

  get isEmpty() {
    return !this.#chosen.length;
  }

  fields() {
    const add = (/** @type {File[]} */ files) => this.#add(packOf(files));
    const chosen = this.#chosen.map((pack) => {
      const remove = () => {
        this.#chosen = this.#chosen.filter((other) => other !== pack);
        this.#changed();
      };
      return button(`${pack.label} ×`, remove, { "aria-label": `Leave out ${pack.label}` });
    });
    const step = this.#step;
    return [
      row(
        chooser("Add a pack", add, { multiple: true, accept: PACK_FILES }),
        chooser("Or a pack's folder", add, { webkitdirectory: true }),
      ),
      row(chosen),
      step && labelled(step.label, h("progress", { value: step.value, max: step.max })),
    ];
  }

  /**
   * What is chosen again after a try has been mended, and takes the place of its old self.
   * @param {Pack} pack
   */
  #add(pack) {
    const isRenewed = (/** @type {File} */ old) => pack.loose.some(({ name }) => name === old.name);
    const old = this.#chosen.find(
      (each) => this.#tried.has(each) && (each.label === pack.label || each.loose.some(isRenewed)),
    );
    if (old) {
      const kept = old.loose.filter((file) => !isRenewed(file));
      const renewed = kept.length ? { ...packOf([...kept, ...pack.loose]), name: old.name } : pack;
      this.#chosen[this.#chosen.indexOf(old)] = renewed;
      if (kept.length) this.#tried.add(renewed);
    } else {
      this.#chosen.push(pack);
    }
    this.#changed();
  }

  /** Uploads the chosen packs, and gives them as `new` takes them. */
  async send() {
    const sent = [];
    this.#tried = new Set(this.#chosen);
    try {
      for (const [index, pack] of [...this.#chosen].entries()) {
        const file = await pack.file(this.#progress(`Packing ${pack.name}`));
        const progress = this.#progress(`Sending ${pack.name}`);
        await upload(this.#connection, `pack${index}`, file, { role: "host", progress });
        sent.push({ name: pack.name, upload: `pack${index}` });
      }
    } finally {
      this.#step = undefined;
      this.#redraw();
    }
    return sent;
  }

  /**
   * @param {string} label
   * @returns {Progress}
   */
  #progress(label) {
    return (value, max) => {
      this.#step = { label, value, max };
      this.#redraw();
    };
  }
}
