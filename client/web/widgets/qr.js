import { h } from "../core/dom.js";

/**
 * Draws a QR code that the server has made. It is black on white in every theme, for the scanner.
 * @param {string[]} rows With 1 for a dark square.
 */
export function qrCode(rows) {
  const size = rows.length;
  const bars = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ index, 0: run }) => `M${index} ${y}h${run.length}v1H${index}z`),
  );
  return h(
    "svg.qr",
    { viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": "QR code" },
    h("rect", { width: size, height: size, fill: "#fff" }),
    h("path", { d: bars.join(""), fill: "#000" }),
  );
}
