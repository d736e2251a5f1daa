/**
 * A name from the protocol as a label: `end_turn` gives `End turn`.
 * @param {string} name
 */
export function labelOf(name) {
  const words = name.replaceAll("_", " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/**
 * @param {number} count
 * @param {string} one
 */
export function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString()} ${count === 1 ? one : many}`;
}

/**
 * Named values in a line: `{ heal: "1d10" }` gives `["Heal 1d10"]`.
 * @param {Record<string, string | number> | undefined} values
 */
export function phrasesOf(values) {
  return Object.entries(values ?? {}).map(([name, value]) => `${labelOf(name)} ${value}`.trim());
}

const NAMES = new Intl.Collator("en", { sensitivity: "base", ignorePunctuation: true });

/**
 * Whether two names differ only in case, accents, spaces and punctuation.
 * @param {string} one
 * @param {string} other
 */
export function isSameName(one, other) {
  return NAMES.compare(one, other) === 0;
}

/** @param {number} time Milliseconds since 1970. */
export function when(time) {
  return new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/**
 * A map's values, each with its key as `id`. What was made in play comes last, oldest first:
 * a patch appends a key that comes back, so the keys' own order would differ after a reload.
 * @template T
 * @param {Record<string, T> | undefined} map
 * @returns {(T & { id: string })[]}
 */
export function listOf(map) {
  return Object.entries(map ?? {})
    .map(([id, value]) => ({ made: madeAt(id), listed: { ...value, id } }))
    .sort((a, b) => a.made.seq - b.made.seq || a.made.place - b.made.place)
    .map(({ listed }) => listed);
}

/**
 * `c12.3` is the third thing that entry 12 made. Other ids tell nothing, and give zeros.
 * @param {string} id
 */
function madeAt(id) {
  const [, seq = 0, place = 0] = /^[a-z](\d+)\.(\d+)$/.exec(id) ?? [];
  return { seq: Number(seq), place: Number(place) };
}

/** @param {string} code Six digits, given as they are said aloud: 482 913. */
export function spaced(code) {
  return `${code.slice(0, 3)} ${code.slice(3)}`;
}
