// A press can change what lies under the pointer: End turn gives way to an attack, or a form to
// the page behind it. The second half of a double click must not press whatever has arrived there.

const DOUBLE_CLICK_MS = 500;
const SAME_SPOT = 24;

let last = { x: 0, y: 0, time: 0, shifted: false };

/** Says that the latest click may move the controls. Other buttons can be pressed at any speed. */
export function controlsMayShift() {
  last.shifted = true;
}

/** @param {MouseEvent} event */
function sift(event) {
  const { clientX: x, clientY: y } = event;
  const time = Date.now();
  const isEcho =
    event.detail > 1 &&
    time - last.time < DOUBLE_CLICK_MS &&
    Math.hypot(x - last.x, y - last.y) < SAME_SPOT;
  if (isEcho && last.shifted) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    last = { x, y, time, shifted: false };
  }
}

addEventListener("click", sift, { capture: true });
