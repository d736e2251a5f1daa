import { create, draw, h } from "../core/dom.js";
import { controlsMayShift } from "./clicks.js";
import { attempt } from "./notices.js";
import { button, iconButton, row } from "./pieces.js";

/** @import { Child } from "../core/dom.js" */

/** @type {Set<Dialog>} */
const opened = new Set();
/** @type {Child} */
let urgent;

addEventListener("beforeunload", (event) => {
  if ([...opened].some((dialog) => dialog.hasDraft)) event.preventDefault();
});

/**
 * A modal box. It is drawn only when asked, so play goes on behind it without disturbing it.
 * Once something has been written in it, the user is asked before it is dismissed.
 */
export class Dialog {
  title;
  /** Holds what `showInDialogs` was last given. */
  urgent = create(h("div"));
  #element;
  #life = new AbortController();
  #body;
  #writtenAtFirst = "";
  #asksToDiscard = false;

  /**
   * @param {string} title
   * @param {() => Child} body
   * @param {string} [size]
   */
  constructor(title, body, size = "") {
    this.title = title;
    this.#body = body;
    const props = { class: size, onclose: () => this.#closed() };
    this.#element = /** @type {HTMLDialogElement} */ (create(h("dialog", props)));
  }

  /** Aborted when it closes. */
  get signal() {
    return this.#life.signal;
  }

  get hasDraft() {
    return this.#written !== this.#writtenAtFirst;
  }

  open() {
    controlsMayShift();
    opened.add(this);
    draw(this.urgent, urgent);
    this.draw();
    this.#writtenAtFirst = this.#written;
    document.body.append(this.#element);
    this.#element.showModal();
    this.#focusContents();
    return this;
  }

  draw() {
    const close = iconButton("close", "Close", () => this.#dismiss());
    this.#element.ariaLabel = this.title;
    draw(
      this.#element,
      h("div.heading", null, h("h2", null, this.title), close),
      this.urgent,
      this.#asksToDiscard && this.#question(),
      h("div.contents", null, this.#body()),
    );
  }

  close() {
    controlsMayShift();
    opened.delete(this);
    this.#life.abort();
    this.#element.close();
    this.#element.remove();
  }

  get #written() {
    const boxes = this.#element.querySelectorAll("form :is(textarea, input:not([type=checkbox]))");
    const values = [...boxes].map((box) => /** @type {HTMLInputElement} */ (box).value);
    return values.filter(Boolean).join("\n");
  }

  // A browser does not let a page refuse Escape or Back twice running, so a draft is shown again.
  #closed() {
    if (!opened.has(this)) return;
    if (this.hasDraft) this.#element.showModal();
    this.#dismiss();
  }

  #dismiss() {
    if (!this.hasDraft) return this.close();
    controlsMayShift();
    this.#asksToDiscard = true;
    this.draw();
    this.#focus(".discard .primary");
  }

  #question() {
    const keep = () => {
      this.#asksToDiscard = false;
      this.draw();
      this.#focusContents();
    };
    return h(
      "div.strip.urgent.discard",
      null,
      h("p", { role: "alert" }, "Discard what you wrote?"),
      row(
        button("Keep writing", keep, { class: "primary" }),
        button("Discard", () => this.close(), { class: "danger" }),
      ),
    );
  }

  #focusContents() {
    // A text is read from its top, and Enter must not press whatever button comes after it.
    if (this.#element.matches(".reading")) this.#focus(".heading button");
    else this.#focus(".contents :is(input, select, textarea, button, summary)");
  }

  /** @param {string} selector */
  #focus(selector) {
    const control = this.#element.querySelector(selector);
    if (control instanceof HTMLElement) control.focus();
  }
}

/**
 * Shows something that cannot wait in every dialog, since a dialog puts the page out of reach.
 * @param {Child} child
 */
export function showInDialogs(child) {
  urgent = child;
  for (const dialog of opened) draw(dialog.urgent, child);
}

export function closeDialogs() {
  for (const dialog of opened) dialog.close();
}

/**
 * Shows a warning, and does the work only if the user then goes on. Enter cancels.
 * @param {string} label
 * @param {string} warning
 * @param {() => Promise<unknown>} work
 */
export function warnBefore(label, warning, work) {
  const goOn = (/** @type {Event} */ event) =>
    attempt(event, () => work().then(() => dialog.close()));
  /** @type {Dialog} */
  const dialog = new Dialog(label, () => [
    h("p.prose", null, warning),
    row(
      button("Cancel", () => dialog.close()),
      button(label, goOn, { class: "danger" }),
    ),
  ]).open();
}

/**
 * @param {string} title
 * @param {string} text
 */
export function showText(title, text) {
  new Dialog(title, () => h("p.prose", { tabindex: 0 }, text), "wide").open();
}
