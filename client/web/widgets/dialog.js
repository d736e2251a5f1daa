import { create, draw, h } from "../core/dom.js";
import { controlsMayShift } from "./clicks.js";
import { iconButton } from "./pieces.js";

/** @import { Child } from "../core/dom.js" */

/** A modal box. It is drawn only when asked, so play goes on behind it without disturbing it. */
export class Dialog {
  #element;
  #title;
  #body;

  /**
   * @param {string} title
   * @param {() => Child} body
   * @param {string} [size]
   */
  constructor(title, body, size = "") {
    this.#title = title;
    this.#body = body;
    const props = { class: size, "aria-label": title, onclose: () => this.#element.remove() };
    this.#element = /** @type {HTMLDialogElement} */ (create(h("dialog", props)));
  }

  open() {
    controlsMayShift();
    this.draw();
    document.body.append(this.#element);
    this.#element.showModal();
    const first = this.#element.querySelector(
      ".contents :is(input, select, textarea, button, summary)",
    );
    if (first instanceof HTMLElement) first.focus();
    return this;
  }

  draw() {
    const close = iconButton("close", "Close", () => this.close());
    draw(
      this.#element,
      h("div.heading", null, h("h2", null, this.#title), close),
      h("div.contents", null, this.#body()),
    );
  }

  close() {
    controlsMayShift();
    this.#element.close();
  }
}

/**
 * @param {string} title
 * @param {string} text
 */
export function showText(title, text) {
  new Dialog(title, () => h("p.prose", { tabindex: 0 }, text), "wide").open();
}
