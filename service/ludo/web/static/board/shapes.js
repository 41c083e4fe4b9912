// Each colour has a shape too, so that colour is never the only cue.

import { svg } from "../ui/dom.js";

/** The side of a cell, in the board's own units. Shapes fit one, about the origin. */
export const CELL = 100;

const OUTLINES = {
  red: "M-41 0a41 41 0 1 0 82 0a41 41 0 1 0-82 0Z",
  green: "M-10-43Q0-59 10-43L46 22Q54 38 36 38H-36Q-54 38-46 22Z",
  yellow: "M-10-45Q0-54 10-45L45-10Q54 0 45 10L10 45Q0 54-10 45L-45 10Q-54 0-45-10Z",
  blue: "M-25-37H25Q37-37 37-25V25Q37 37 25 37H-25Q-37 37-37 25V-25Q-37-37-25-37Z",
  purple:
    "M-4-46Q0-49 4-46L44-17Q48-14 46-9L31 38Q30 42 25 42H-25Q-30 42-31 38L-46-9Q-48-14-44-17Z",
  orange:
    "M-17-46H17Q22-46 22-41V-22H41Q46-22 46-17V17Q46 22 41 22H22V41Q22 46 17 46H-17Q-22 46-22 41" +
    "V22H-41Q-46 22-46 17V-17Q-46-22-41-22H-22V-41Q-22-46-17-46Z",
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
