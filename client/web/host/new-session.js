// A session of the GM's own: its system, its packs and its name.

import { h } from "../core/dom.js";
import { listOf } from "../core/words.js";
import { messageOf } from "../widgets/notices.js";
import { optionControl } from "../widgets/options.js";
import { aside, folded, form, labelled, problem, withValue } from "../widgets/pieces.js";
import { PackPicker } from "./packs.js";

/** @import { Children } from "../core/dom.js" */
/** @import { Setting } from "../widgets/options.js" */
/** @import { Desk } from "./desk.js" */

const USUAL = "swill";
const OWN_SYSTEM = "system";
/** These follow the systems that have rules of their own. */
const LAST = ["free", OWN_SYSTEM];
const PACKS_OWN = {
  id: "",
  title: "As the pack says",
  summary: "The rules that it names, or its own system.yml. If it has neither, Swill.",
};
const ABOUT_PACKS =
  "With no pack you get an empty table, to fill as you go. A pack is an adventure, monsters or items of your own, as a folder, a zip or loose files.";
const ABOUT_SEEDS =
  "The same seed rolls the same dice, so whoever knows it can foresee them. Leave it empty for a real game.";

export class NewSession {
  /** @type {string | undefined} Until one is picked, a pack decides. */
  #picked;
  #typed = { title: "", seed: "" };
  /** @type {Record<string, Setting>} */
  #options = {};
  #packs;
  #refusal = "";
  #isSending = false;
  #desk;

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    this.#packs = new PackPicker(desk.connection, desk.redraw, () => this.#changed());
  }

  get #ruleset() {
    return this.#picked || (this.#packs.isEmpty ? USUAL : PACKS_OWN.id);
  }

  /** A refusal was of the form as it stood. */
  #changed() {
    this.#refusal = "";
    this.#desk.redraw();
  }

  card() {
    const lacksSystem = this.#ruleset === OWN_SYSTEM && this.#packs.isEmpty;
    return h(
      "section.card",
      { key: "new" },
      h("div.eyebrow", null, "Or make it your own"),
      h("h2", null, "A new session"),
      form(
        () => this.#make(),
        { class: "steps" },
        step("Pick a system", h("div.systems", null, this.#systems())),
        step(
          lacksSystem ? "Add your system.yml, or the pack that has it" : "Add a pack, if you like",
          !lacksSystem && aside(ABOUT_PACKS),
          this.#packs.fields(),
        ),
        step(
          "Name it",
          this.#box("title", { placeholder: "A new tale", "aria-label": "Title" }),
          folded(
            "House options and seed",
            h(
              "div.stack",
              { key: this.#ruleset },
              this.#houseOptions(),
              labelled("Seed", this.#box("seed"), ABOUT_SEEDS),
            ),
          ),
        ),
        this.#refusal && problem(this.#refusal),
        h(
          "button.primary.grand",
          { "aria-busy": this.#isSending, disabled: lacksSystem },
          "Make the session",
        ),
      ),
    );
  }

  /**
   * @param {"title" | "seed"} name
   * @param {object} [props]
   */
  #box(name, props) {
    const oninput = withValue((text) => {
      this.#typed[name] = text;
      this.#changed();
    });
    return h("input", { value: this.#typed[name], oninput, autocomplete: "off", ...props });
  }

  #systems() {
    const rank = (/** @type {string} */ id) => (id === USUAL ? -2 : LAST.indexOf(id));
    const installed = listOf(this.#desk.rulesets).sort((a, b) => rank(a.id) - rank(b.id));
    if (!installed.length) return aside("Loading…");
    return [...installed, ...(this.#packs.isEmpty ? [] : [PACKS_OWN])].map(
      ({ id, title, summary }) => {
        const onchange = () => {
          this.#picked = id;
          this.#options = {};
          this.#changed();
        };
        return h(
          "label.check",
          { key: id },
          h("input", { type: "radio", name: "ruleset", checked: id === this.#ruleset, onchange }),
          h("div", null, h("b", null, title), " ", h("small.muted", null, summary)),
        );
      },
    );
  }

  #houseOptions() {
    return Object.entries(this.#desk.rulesets[this.#ruleset]?.options ?? {}).map(([name, option]) =>
      optionControl(name, option, this.#options[name] ?? option.default, (value) => {
        this.#picked = this.#ruleset;
        this.#options[name] = value;
        this.#changed();
      }),
    );
  }

  async #make() {
    if (this.#isSending) return;
    this.#isSending = true;
    this.#changed();
    try {
      await this.#desk.make({
        ruleset: this.#ruleset || undefined,
        title: this.#typed.title.trim() || undefined,
        seed: this.#typed.seed.trim() || undefined,
        options: this.#options,
        packs: await this.#packs.send(),
      });
      // A seed that stayed behind in its fold would give the next session the same dice.
      this.#typed = { title: "", seed: "" };
    } catch (error) {
      this.#refusal = messageOf(error);
    }
    this.#isSending = false;
    this.#desk.redraw();
  }
}

/**
 * @param {string} legend
 * @param {Children} body
 */
function step(legend, ...body) {
  return h("fieldset", null, h("legend", null, legend), h("div.stack", null, body));
}
