// The players' address as the GM last knew it, so that a new one can be pointed out.

import { recall, remember } from "./storage.js";

const KEY = "players' address";

/** For a browser that forbids storage. */
let noted = "";

/** @param {string} link Any that is at the address. */
export function noteAddress(link) {
  noted = new URL(link).origin;
  remember(KEY, noted);
}

/**
 * The first that this browser hears of is no news.
 * @param {string} address
 */
export function isNewAddress(address) {
  if (!noted && !recall(KEY)) noteAddress(address);
  return (recall(KEY) ?? noted) !== new URL(address).origin;
}
