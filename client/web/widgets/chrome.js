// What every screen has at its top: the name, the state of the connection, and light or dark.

import { h } from "../core/dom.js";
import { recall, remember } from "../core/storage.js";
import { labelOf } from "../core/words.js";
import { icon } from "./icons.js";
import { iconButton } from "./pieces.js";

/** @import { Status } from "../core/connection.js" */
/** @import { Children } from "../core/dom.js" */

export const STOPPED =
  "Tabletale is not answering. If its window is closed, start it again. Every move is saved.";

const root = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function followTheme() {
  root.dataset.theme = recall("theme") || (prefersDark.matches ? "dark" : "light");
}

followTheme();
prefersDark.addEventListener("change", followTheme);

export function switchTheme() {
  root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
  remember("theme", root.dataset.theme);
}

export function themeButton() {
  return iconButton("moon", "Light or dark", switchTheme);
}

/** @param {Status} status */
export function statusLight(status) {
  return h("span.status", { class: status, role: "status" }, h("span", null, labelOf(status)));
}

/**
 * @param {string} title
 * @param {Children} controls
 */
export function masthead(title, ...controls) {
  return h("header.masthead", null, icon("die"), h("h1", null, title), controls);
}

/**
 * A whole screen with one thing to say or ask.
 * @param {string} title
 * @param {Children} body
 */
export function doorway(title, ...body) {
  return h("main.doorway", null, h("div.card", null, icon("die"), h("h1", null, title), body));
}
