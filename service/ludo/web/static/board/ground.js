// The part of the board that does not move: yards, track, home paths and home.

import { svg } from "../ui/dom.js";
import { centerOf, cornerOf } from "./geometry.js";
import { degrees, direction, roundedPath } from "./plane.js";
import { CELL, shape } from "./shapes.js";

const GAP = 4;
const STAR =
  "M0-30 8.8-11.1 29.5-8.6 14.3 5.6 18.2 26.1 0 16-18.2 26.1-14.3 5.6-29.5-8.6-8.8-11.1Z";
const LOCK = "M-27-6h7v-9a20 20 0 0 1 40 0v9h7v40h-54ZM-10-6h20v-9a10 10 0 0 0-20 0Z";
const ARROW = "M-20 0H20M4-17 21 0 4 17";

const at = ({ x, y }, more = "") => ({ transform: `translate(${x} ${y}) ${more}` });

function tile(kind, board, cell) {
  const side = CELL - 2 * GAP;
  const box = { x: -side / 2, y: -side / 2, width: side, height: side, rx: 16 };
  return svg(`rect.${kind}`, { ...box, ...at(centerOf(board, cell), `rotate(${cell.angle})`) });
}

export function ground(layout, rules) {
  const { board } = layout;
  const stars = rules.safe_squares ? board.track.filter((cell) => cell.is_star) : [];
  const part = (lane) => [yard(layout, lane, rules), route(layout, lane)];
  return svg(
    "g",
    { "aria-hidden": "true" },
    board.track.map((cell) => tile("tile", board, cell)),
    stars.map((cell) => svg("path.star", { d: STAR, ...at(centerOf(board, cell)) })),
    board.colors.map((lane) => svg(`g.${lane.color}`, {}, part(lane))),
  );
}

function yard(layout, { color }, rules) {
  const { outline, court, slots, pieceSize } = layout.yards.get(color);
  const slot = (point) => shape(color, "slot", at(point, `scale(${pieceSize})`));
  return svg(
    "g.yard",
    { "data-color": color },
    svg("path.lawn", { d: roundedPath(outline, 2 * GAP, 44) }),
    svg("path.court", { d: roundedPath(court, 0, 56) }),
    slots.slice(0, rules.pieces).map(slot),
  );
}

function route({ board, side }, { color, path, home_outline }) {
  const [start, second] = path;
  const heading = `rotate(${degrees(direction(start, second))})`;
  const lane = path.filter((cell) => cell.zone === "home_path");
  const corners = home_outline.map((corner) => cornerOf(board, corner));
  return [
    tile("start", board, start),
    svg("path.arrow", { d: ARROW, ...at(centerOf(board, start), heading) }),
    svg(
      "g.home-path",
      { "data-color": color },
      lane.map((cell) => [
        tile("lane", board, cell),
        shape(color, "mark", at(centerOf(board, cell), "scale(.36)")),
      ]),
      svg("path.lock", { d: LOCK, ...at(centerOf(board, lane[0])) }),
    ),
    svg("path.home", { d: roundedPath([...corners, { x: side / 2, y: side / 2 }], GAP, 8) }),
  ];
}
