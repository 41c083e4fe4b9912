// Turns the cells of GET /v1/boards/{arm_length} into points to draw at.

import { CELL } from "./shapes.js";

export const YARD = -1;
export const LAP = -2;
const YARD_SPREAD = 0.135; // of the yard's side, from its middle to a piece

/** How large a piece is drawn in its yard. */
export const yardSize = (board) => board.arm_length * 0.215;

export const centerOf = ({ x, y }) => ({ x: (x + 0.5) * CELL, y: (y + 0.5) * CELL });

/** So far from one point in the direction of another, or in one that is turned by some radians. */
export function towards(from, to, length, turn = 0) {
  const angle = Math.atan2(to.y - from.y, to.x - from.x) + turn;
  return { x: from.x + length * Math.cos(angle), y: from.y + length * Math.sin(angle) };
}

export const laneOf = (board, color) => board.colors.find((lane) => lane.color === color);

export function yardCenter({ yard }) {
  const mean = (axis) => yard.reduce((sum, cell) => sum + cell[axis], 0) / yard.length;
  return centerOf({ x: mean("x"), y: mean("y") });
}

export function pointOf(board, color, piece, progress) {
  const lane = laneOf(board, color);
  if (progress !== YARD) return centerOf(progress === LAP ? lane.lap : lane.path[progress]);
  // Spaced alike on both boards, and wide enough for a finger.
  const middle = yardCenter(lane);
  const cell = centerOf(lane.yard[piece]);
  const reach = board.arm_length * CELL * YARD_SPREAD;
  const along = (axis) => middle[axis] + Math.sign(cell[axis] - middle[axis]) * reach;
  return { x: along("x"), y: along("y") };
}
