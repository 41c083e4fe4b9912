// Bar charts. The bars are SVG that stretches, and the words are HTML, so they keep their size.

import { h, svg } from "../../ui/dom.js";

/** A table of `[label, number]` rows, each with a bar and its share of the whole. */
export function shareChart(name, rows) {
  const numbers = rows.map(([, number]) => number);
  const [most, total] = [Math.max(...numbers), numbers.reduce((sum, number) => sum + number)];
  const row = ([label, number]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      h("td.bar-cell", {}, stretched(most, 1, svg("rect.finished", { width: number, height: 1 }))),
      h("td.numeric", {}, number.toLocaleString()),
      h("td.numeric.hint", {}, `${Math.round((100 * number) / total)}%`),
    );
  return h("table.shares", { "aria-label": name }, h("tbody", {}, rows.map(row)));
}

/** With no `label`, it is hidden from screen readers, and the numbers must be beside it. */
export function stretched(width, height, shapes, label) {
  const role = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  const box = { viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: "none" };
  return svg("svg", { ...box, ...role }, shapes);
}
