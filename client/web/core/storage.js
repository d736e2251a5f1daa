// What this browser remembers. A browser may forbid storage, and then nothing is remembered.

/**
 * @param {string} key
 * @returns {any}
 */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`tabletale ${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @returns {boolean} Whether it was stored.
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`tabletale ${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
