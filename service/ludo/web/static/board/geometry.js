// Turns the grid of GET /v1/boards/{arm_length} into points to draw at.

import { CELL } from "./shapes.js";

export const YARD = -1;
export const LAP = -2;

const unitOf = (board) => CELL / board.cell_size;

export const sideOf = (board) => board.grid_size * unitOf(board);

export const cornerOf = (board, { x, y }) => ({ x: x * unitOf(board), y: y * unitOf(board) });

export const centerOf = (board, { x, y }) => cornerOf(board, { x: x + 0.5, y: y + 0.5 });

export const laneOf = (board, color) => board.colors.find((lane) => lane.color === color);

/** Where a piece stands once it has left its yard. */
export function pointOnRoute(board, color, progress) {
  const lane = laneOf(board, color);
  return centerOf(board, progress === LAP ? lane.lap : lane.path[progress]);
}
