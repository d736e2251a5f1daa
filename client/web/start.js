// Starts the document's `first-module`, in a browser that can run it. In any
// other, the document's own words stay on the screen: so they do if this file cannot be parsed.

addEventListener("DOMContentLoaded", () => {
  // The last of what we use to reach Safari (in 16.4), Chrome (111) and Firefox (121).
  const isRecent =
    "CompressionStream" in window &&
    CSS.supports("color", "color-mix(in srgb, red, blue)") &&
    CSS.supports("selector(:has(a))");
  const main = /** @type {HTMLLinkElement} */ (document.getElementById("first-module"));
  const words = /** @type {HTMLElement} */ (document.getElementById("unstarted"));
  if (!isRecent) {
    words.prepend("This browser is too old. ");
    return;
  }
  words.textContent = "Loading…";
  const tries = history.state?.tries ?? 0;
  const styles = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=stylesheet]"));
  if (!isWhole(styles.sheet) && tries < MOST_TRIES) {
    tryAgain(words, tries);
    return;
  }
  import(main.href).then(
    () => history.state?.tries && history.replaceState(null, ""),
    (error) => {
      if (tries < MOST_TRIES) tryAgain(words, tries);
      else words.textContent = "The page did not load whole. Reload it in a moment.";
      throw error;
    },
  );
});

const MOST_TRIES = 5;

/**
 * A tunnel refuses some files when several players arrive at once. Those that came are cached, so
 * each try asks for fewer, and the random wait keeps the players apart.
 * @param {HTMLElement} words
 * @param {number} tries
 */
function tryAgain(words, tries) {
  words.textContent = "The page did not load whole. Trying again…";
  history.replaceState({ tries: tries + 1 }, "");
  setTimeout(() => location.reload(), (tries + 1) * (500 + 1000 * Math.random()));
}

/**
 * @param {CSSStyleSheet | null} sheet
 * @returns {boolean}
 */
function isWhole(sheet) {
  try {
    const rules = [...(sheet?.cssRules ?? [])];
    const imports = rules.filter((rule) => rule instanceof CSSImportRule);
    return rules.length > 0 && imports.every((rule) => isWhole(rule.styleSheet));
  } catch {
    return false; // Some browsers will not show the rules of a sheet that failed.
  }
}
