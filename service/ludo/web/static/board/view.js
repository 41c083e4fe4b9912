// The whole board: ground, names, pieces and the trail of a move being considered.

import { h, refill, svg } from "../ui/dom.js";
import { pointOf, yardCenter } from "./geometry.js";
import { ground } from "./ground.js";
import { Pieces } from "./pieces.js";
import { CELL } from "./shapes.js";

export class BoardView {
  #trail = svg("g.trail");
  #plates = new Map();

  constructor(board, rules, handlers = {}) {
    const side = board.grid_size * CELL;
    this.board = board;
    this.pieces = new Pieces(board, handlers);
    this.picture = svg(
      "svg",
      { viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": "A Ludo board" },
      ground(board, rules),
      this.#trail,
      this.pieces.element,
    );
    for (const lane of board.colors) {
      const { x, y } = yardCenter(lane);
      const plate = h(`div.plate.${lane.color}`, { "aria-hidden": "true" });
      const outwards = Math.sign(y - side / 2) * board.arm_length * CELL * 0.39;
      plate.style.left = `${(100 * x) / side}%`;
      plate.style.top = `${(100 * (y + outwards)) / side}%`;
      this.#plates.set(lane.color, plate);
    }
    const surface = h("div.surface", {}, this.picture, [...this.#plates.values()]);
    this.element = h("div.board", {}, surface);
  }

  /** `names` has one for each colour that is in the game. */
  label(names, description) {
    this.picture.setAttribute("aria-label", description);
    for (const [color, plate] of this.#plates) refill(plate, h("bdi", {}, names[color]));
    this.#markYards("vacant", (color) => !names[color]);
  }

  markTurn(current) {
    for (const [color, plate] of this.#plates) plate.classList.toggle("current", color === current);
    this.#markYards("current", (color) => color === current);
  }

  /** Rings where each move would end, and dots the way of the one in `focus`. */
  preview(color, moves, focus) {
    const mark = (kind, r, piece, progress) => {
      const { x, y } = pointOf(this.board, color, piece, progress);
      return svg(`circle.${kind}.${color}`, { cx: x, cy: y, r });
    };
    refill(
      this.#trail,
      moves.map(({ piece, path, to }) => [
        piece === focus && path.slice(0, -1).map((progress) => mark("step", 13, piece, progress)),
        mark(piece === focus ? "target.chosen" : "target", 52, piece, to),
      ]),
    );
  }

  #markYards(name, applies) {
    for (const yard of this.picture.querySelectorAll(".yard")) {
      yard.classList.toggle(name, applies(yard.dataset.color));
    }
  }
}
