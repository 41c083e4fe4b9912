// The part of the board that does not move: yards, track, home paths and home.

import { svg } from "../ui/dom.js";
import { YARD, centerOf, pointOf, yardCenter, yardSize } from "./geometry.js";
import { CELL, shape } from "./shapes.js";

const GAP = 4;
const STAR =
  "M0-30 8.8-11.1 29.5-8.6 14.3 5.6 18.2 26.1 0 16-18.2 26.1-14.3 5.6-29.5-8.6-8.8-11.1Z";
const LOCK = "M-27-6h7v-9a20 20 0 0 1 40 0v9h7v40h-54ZM-10-6h20v-9a10 10 0 0 0-20 0Z";
const ARROW = "M-20 0H20M4-17 21 0 4 17";

const at = ({ x, y }, more = "") => ({ transform: `translate(${x} ${y}) ${more}` });

function square(kind, { x, y }, side, rx) {
  return svg(`rect.${kind}`, { x: x - side / 2, y: y - side / 2, width: side, height: side, rx });
}

const tile = (kind, cell) => square(kind, centerOf(cell), CELL - 2 * GAP, 16);

function heading(from, to) {
  return `rotate(${(Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI})`;
}

export function ground(board, rules) {
  const stars = rules.safe_squares ? board.track.filter((cell) => cell.is_star) : [];
  return svg(
    "g",
    { "aria-hidden": "true" },
    board.track.map((cell) => tile("tile", cell)),
    stars.map((cell) => svg("path.star", { d: STAR, ...at(centerOf(cell)) })),
    board.colors.map((lane) => svg(`g.${lane.color}`, {}, yard(board, lane, rules), route(lane))),
  );
}

function yard(board, lane, rules) {
  const { color } = lane;
  const side = board.arm_length * CELL;
  const slot = (piece) => at(pointOf(board, color, piece, YARD), `scale(${yardSize(board)})`);
  return svg(
    "g.yard",
    { "data-color": color },
    square("lawn", yardCenter(lane), side - 4 * GAP, 44),
    square("court", yardCenter(lane), side * 0.6, 56),
    lane.yard.slice(0, rules.pieces).map((_, piece) => shape(color, "slot", slot(piece))),
  );
}

function route({ color, path }) {
  const [start, second] = path;
  const [door, home] = path.slice(-2);
  const [near, far] = [CELL / 2 - 3 * GAP, CELL * 1.5 - 7.5 * GAP];
  const lane = path.filter((cell) => cell.zone === "home_path");
  const wedge = `M${-near}-${far}V${far}L${far - near} 0Z`;
  return [
    tile("start", start),
    svg("path.arrow", { d: ARROW, ...at(centerOf(start), heading(start, second)) }),
    svg(
      "g.home-path",
      { "data-color": color },
      lane.map((cell) => [
        tile("lane", cell),
        shape(color, "mark", at(centerOf(cell), "scale(.36)")),
      ]),
      svg("path.lock", { d: LOCK, ...at(centerOf(lane[0])) }),
    ),
    svg("path.home", { d: wedge, ...at(centerOf(home), heading(door, home)) }),
  ];
}
