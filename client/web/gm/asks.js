// The owner's notice of those who wait to be let back into their seats.

import { h } from "../core/dom.js";
import { spaced } from "../core/words.js";
import { send } from "../table/acts.js";
import { attempt } from "../widgets/notices.js";
import { badge, button, row } from "../widgets/pieces.js";

/** @import { Frame } from "../core/connection.js" */
/** @import { Child } from "../core/dom.js" */
/** @import { SeatAsk } from "../core/shapes.js" */
/** @import { Scene } from "../table/scene.js" */

const DOUBTS = {
  rival: "Someone else asks for this seat too.",
  online: "This seat is in use right now.",
  gm: "This is a co-GM's seat.",
};
const A_CROWD = 6;

/**
 * Each button names the codes that were drawn with it, so it cannot reach anyone who came later.
 * @param {Scene} scene
 */
export function asksNotice(scene) {
  const { asks } = scene;
  if (!asks.length) return null;
  const plain = asks.filter(({ doubts }) => !doubts);
  const codes = plain.map(({ code }) => code);
  const isCrowded = asks.length - plain.length > A_CROWD;
  const all =
    plain.length < asks.length ? `Let in the ${plain.length} unmarked` : "Let them all in";
  return h(
    "section.asks",
    { "aria-label": "At the door" },
    h(
      "div.asks-top",
      null,
      h("h2", null, asks.length > 1 ? `${asks.length} are at the door` : "Someone is at the door"),
      plain.length > 1 &&
        button(all, (event) => attempt(event, () => scene.command({ type: "let_in", codes })), {
          key: codes.join(),
          class: "primary",
        }),
    ),
    isCrowded &&
      h(
        "div.asks-top",
        null,
        h("p", null, "Has a stranger got the invite? A new one ends every ask."),
        button("Replace the invite", (event) =>
          attempt(event, () => send(scene, { type: "reissue", seat: "invite" })),
        ),
      ),
    h(
      "ul",
      null,
      asks.map((ask) => askLine(scene, ask)),
    ),
  );
}

/**
 * @param {Scene} scene
 * @param {SeatAsk} ask
 */
function askLine(scene, { code, name, doubts, away }) {
  /** @type {(label: string, work: () => Promise<Frame>, style: string) => Child} */
  const answer = (label, work, style) =>
    button(label, (event) => attempt(event, work), {
      key: label,
      class: style,
      "aria-label": `${label}: ${name}, ${spaced(code)}`,
    });
  const codes = [code];
  const letIn = () => scene.command({ type: "let_in", codes, confirm: Boolean(doubts) });
  return h(
    "li",
    { key: code, class: doubts && "doubtful" },
    h(
      "p",
      null,
      h("b", null, name),
      " ",
      h("span.code", null, spaced(code)),
      " ",
      away && badge("Away"),
    ),
    row(
      doubts ? answer("Let in anyway", letIn, "danger") : answer("Let in", letIn, "primary"),
      answer("Turn away", () => scene.connection.query({ type: "turn_away", codes }), ""),
    ),
    doubts &&
      h(
        "small",
        null,
        doubts.map((doubt) => `${DOUBTS[doubt]} `),
        `Ask ${name} for their code.`,
      ),
  );
}
