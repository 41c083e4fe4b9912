// Each colour has a shape too, so that colour is never the only cue.

import { svg } from "../ui/dom.js";

/** The side of a cell, in the board's own units. Shapes fit one, about the origin. */
export const CELL = 100;

const OUTLINES = {
  red: "M-41 0a41 41 0 1 0 82 0a41 41 0 1 0-82 0Z",
  green: "M-10-43Q0-59 10-43L46 22Q54 38 36 38H-36Q-54 38-46 22Z",
  yellow: "M-10-45Q0-54 10-45L45-10Q54 0 45 10L10 45Q0 54-10 45L-45 10Q-54 0-45-10Z",
  blue: "M-25-37H25Q37-37 37-25V25Q37 37 25 37H-25Q-37 37-37 25V-25Q-37-37-25-37Z",
};

export const COLORS = Object.keys(OUTLINES);

export const shape = (color, kind, attributes) =>
  svg(`path.${kind}`, { d: OUTLINES[color], ...attributes });

/** The shape at the size of text, with a piece's number if one is given. */
export function badge(color, number) {
  return svg(
    `svg.badge.${color}`,
    { viewBox: "-54 -54 108 108", "aria-hidden": "true" },
    shape(color, "face"),
    number && svg("text.number", {}, number),
  );
}
