// Where everything on a board is drawn. A yard's contents are fitted to its outline.

import { YARD, centerOf, cornerOf, pointOnRoute, sideOf } from "./geometry.js";
import { along, beyond, direction, distance, middleOf, moved } from "./plane.js";
import { CELL } from "./shapes.js";

// From a yard's middle to a piece, each way: a share of an arm's length, if the yard has the room.
const SPREAD = 0.135;
const SPREAD_IN_ROOM = 0.32;
// These two are in spreads.
const PIECE_SIZE = 1.593;
const COURT_RADIUS = 2.222;
const LEAST_PIECE = 0.9; // of a cell, or a phone could not show its number
const NAME_BAND = 0.85 * CELL; // the least that is left between the court and the board's edge
const NAME_PLACE = 0.45; // across that band
const PIECE_ROOM = 0.56 * CELL; // from a piece's middle to the end of a court that is cut short
const SCORE_PLACE = 0.36; // from there to the yard's tip

export class Layout {
  constructor(board) {
    this.board = board;
    this.side = sideOf(board);
    this.yards = new Map(board.colors.map((lane) => [lane.color, yardOf(board, lane)]));
  }

  pointOf(color, piece, progress) {
    if (progress === YARD) return this.yards.get(color).slots[piece];
    return pointOnRoute(this.board, color, progress);
  }

  /** The direction of the track at the square that is nearest to a point. */
  headingAt(point) {
    const squares = this.board.track.map((cell) => centerOf(this.board, cell));
    const away = squares.map((square) => distance(square, point));
    const at = away.indexOf(Math.min(...away));
    return direction(squares.at(at - 1), squares[(at + 1) % squares.length]);
  }
}

/** Its `court` holds the pieces, between the player's `name` at the edge and their `score`. */
function yardOf(board, lane) {
  const outline = lane.yard_outline.map((corner) => cornerOf(board, corner));
  const cells = lane.yard.map((cell) => centerOf(board, cell));
  const center = middleOf(cells);
  const [from, to] = outerEdge(outline);
  // Along the edge from left to right, so that a name is not upside down.
  const slant = Math.atan((to.y - from.y) / (to.x - from.x));
  const offset = along(center, from, slant + Math.PI / 2);
  const [room, outwards] = [Math.abs(offset), slant + (Math.sign(offset) * Math.PI) / 2];

  const spread = Math.min(board.arm_length * CELL * SPREAD, room * SPREAD_IN_ROOM);
  const radius = spread * COURT_RADIUS;
  const band = Math.max(room - radius, NAME_BAND);
  const middle = moved(center, outwards, room - radius - band);
  const shrunk = (corner) =>
    moved(middle, direction(center, corner), (distance(center, corner) * radius) / room);
  const slot = (cell) =>
    [slant, outwards].reduce(
      (point, angle) => moved(point, angle, Math.sign(along(center, cell, angle)) * spread),
      middle,
    );
  const label = (sign) => moved(middle, outwards, sign * (radius + band * NAME_PLACE));
  const pieceSize = Math.max((spread * PIECE_SIZE) / CELL, LEAST_PIECE);
  // A pointed yard has no band inside its court, so the court gives up its tip to the score.
  const isPointed = board.colors.length > 4;
  const end = moved(middle, outwards, -spread - pieceSize * PIECE_ROOM);
  const court = outline.map(shrunk);
  const tip = distance(end, outline[0]);
  const tipWidth = 2 * tip * Math.tan(Math.PI / board.colors.length);
  const score = isPointed
    ? { ...moved(end, outwards, -tip * SCORE_PLACE), width: tipWidth }
    : { ...label(-1), width: 2 * radius };
  return {
    outline,
    court: isPointed ? beyond(court, end, outwards) : court,
    slots: cells.map(slot),
    pieceSize,
    name: { ...label(1), slant, width: distance(from, to) },
    score: { ...score, slant: 0 },
  };
}

/** The longest side that lies along no arm. Of equals, it is the most level. */
function outerEdge([, ...corners]) {
  const edges = corners.slice(1).map((to, at) => [corners[at], to]);
  const rise = ([from, to]) => Math.abs(to.y - from.y);
  return edges.sort((a, b) => distance(...b) - distance(...a) || rise(a) - rise(b))[0];
}
