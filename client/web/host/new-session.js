import { h } from "../core/dom.js";
import { packOf } from "../core/files.js";
import { listOf } from "../core/words.js";
import { showLinks } from "../widgets/links.js";
import { messageOf } from "../widgets/notices.js";
import { optionControl } from "../widgets/options.js";
import {
  button,
  card,
  folded,
  form,
  inputOf,
  labelled,
  problem,
  row,
  withValue,
} from "../widgets/pieces.js";

/** @import { Connection } from "../core/connection.js" */
/** @import { Option, Setting } from "../widgets/options.js" */

export class NewSession {
  /** @type {Record<string, { title: string, summary: string, options: Record<string, Option> }>} */
  #rulesets = {};
  #ruleset = "swill";
  #title = "";
  /** @type {Record<string, Setting>} */
  #options = {};
  /** @type {Awaited<ReturnType<typeof packOf>>[]} */
  #packs = [];
  #refusal = "";
  #isSending = false;
  #connection;
  #redraw;
  #made;

  /**
   * @param {Connection} connection
   * @param {() => void} redraw
   * @param {() => void} made
   */
  constructor(connection, redraw, made) {
    this.#connection = connection;
    this.#redraw = redraw;
    this.#made = made;
  }

  async read() {
    this.#rulesets = (await this.#connection.query({ type: "rulesets" })).rulesets;
    this.#redraw();
  }

  card() {
    const oninput = withValue((title) => {
      this.#title = title;
    });
    const options = Object.entries(this.#rulesets[this.#ruleset]?.options ?? {}).map(
      ([name, option]) =>
        optionControl(name, option, this.#options[name] ?? option.default, (value) => {
          this.#options[name] = value;
          this.#redraw();
        }),
    );
    return card(
      "new",
      "A new session",
      form(
        () => this.#make(),
        null,
        labelled("Title", h("input", { placeholder: "A new tale", oninput })),
        h("fieldset", null, h("legend", null, "Rules"), this.#choices()),
        folded("House options", h("div.stack", { key: this.#ruleset }, options)),
        this.#packPicker(),
        this.#refusal && problem(this.#refusal),
        h("button.primary", { "aria-busy": this.#isSending }, "Make the session"),
      ),
    );
  }

  #choices() {
    return listOf(this.#rulesets).map(({ id, title, summary }) => {
      const onchange = () => {
        this.#ruleset = id;
        this.#options = {};
        this.#redraw();
      };
      return h(
        "label.check.ruleset",
        { key: id },
        h("input", { type: "radio", name: "ruleset", checked: id === this.#ruleset, onchange }),
        h("span", null, h("b", null, title), " ", h("small.muted", null, summary)),
      );
    });
  }

  #packPicker() {
    const onchange = async (/** @type {Event} */ event) => {
      const input = inputOf(event);
      const files = [...(input.files ?? [])];
      input.value = "";
      if (files.length) this.#packs.push(await packOf(files));
      this.#redraw();
    };
    const chosen = this.#packs.map((pack) => {
      const names = Object.keys(pack.files).join(", ");
      const remove = () => {
        this.#packs = this.#packs.filter((other) => other !== pack);
        this.#redraw();
      };
      return button(`${names} ×`, remove, { "aria-label": `Leave out ${names}` });
    });
    const input = h("input", {
      type: "file",
      multiple: true,
      accept: ".yml,.yaml,.json,.csv",
      onchange,
    });
    const hint = "Choose one pack's files together, such as monsters.yml and items.yml.";
    return [labelled("Add a pack", input, hint), row(chosen)];
  }

  async #make() {
    if (this.#isSending) return;
    this.#isSending = true;
    this.#refusal = "";
    this.#redraw();
    try {
      const made = await this.#connection.query({
        type: "new",
        ruleset: this.#ruleset,
        title: this.#title.trim() || undefined,
        options: this.#options,
        packs: this.#packs,
      });
      showLinks(made.title, made);
      this.#made();
    } catch (error) {
      this.#refusal = messageOf(error);
    }
    this.#isSending = false;
    this.#redraw();
  }
}
