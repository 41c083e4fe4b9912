// The whole board: ground, pieces, the labels on it, and the trail of a move.

import { h, refill, svg } from "../ui/dom.js";
import { pointOf, towards, yardCenter } from "./geometry.js";
import { ground } from "./ground.js";
import { Pieces } from "./pieces.js";
import { CELL } from "./shapes.js";

const RIM = 0.39;
const EMOTE_MS = 4000;

export class BoardView {
  #trail = svg("g.trail");
  #suggestion = svg("g.suggestion");
  #round = h("div.round", { "aria-hidden": "true" });
  #names;
  #scores;
  #emotes;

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
      this.#suggestion,
    );
    this.#names = labels(board, "plate", RIM);
    this.#scores = labels(board, "score", -RIM);
    this.#emotes = labels(board, "emote", RIM);
    const all = [this.#names, this.#scores, this.#emotes].map((byColor) => [...byColor.values()]);
    this.element = h("div.board", {}, h("div.surface", {}, this.picture, all, this.#round));
  }

  /** Shows the game as it stands. `names` has one for each of its colours. */
  show({ seats, turn, rules }, names, description) {
    const seatOf = (color) => seats.find((seat) => seat.color === color);
    this.picture.setAttribute("aria-label", description);
    for (const [color, plate] of this.#names) refill(plate, h("bdi", {}, names[color]));
    for (const [color, plate] of this.#scores) refill(plate, seatOf(color)?.score);
    const limit = turn?.is_last_round ? "last" : rules.rounds > 0 && `of ${rules.rounds}`;
    refill(this.#round, turn?.round && [h("b", {}, turn.round), limit || "round"]);
    this.#mark(".yard", "vacant", (color) => !names[color]);
    this.#mark(".home-path", "closed", (color) => seatOf(color)?.home_open === false);
    this.pieces.show(seats);
    this.markTurn(turn?.color);
  }

  markTurn(current) {
    for (const [color, plate] of this.#names) plate.classList.toggle("current", color === current);
    this.#mark(".yard", "current", (color) => color === current);
  }

  /** Over its sender's name, where it hides no piece. */
  showEmote(color, text) {
    const bubble = h("bdi", {}, text);
    this.#emotes.get(color).replaceChildren(bubble);
    setTimeout(() => bubble.remove(), EMOTE_MS);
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

  /** An arrow along a move that was not made. With no move, it clears the last one. */
  suggest(color, move) {
    if (!move) return this.#suggestion.replaceChildren();
    const way = [move.from, ...move.path].map((at) => pointOf(this.board, color, move.piece, at));
    const [[start, second], [before, end]] = [way, way.slice(-2)];
    // It begins and ends short of the middles, which leaves the pieces' numbers clear.
    const [tail, tip] = [towards(start, second, 0.4 * CELL), towards(end, before, 0.15 * CELL)];
    const barbs = [-1, 1].map((side) => towards(tip, before, 0.4 * CELL, 0.65 * side));
    const line = (points) => `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`;
    const d = line([tail, ...way.slice(1, -1), tip]) + line([barbs[0], tip, barbs[1]]);
    refill(this.#suggestion, svg("path.rim", { d }), svg("path", { d }));
  }

  #mark(selector, name, applies) {
    for (const part of this.picture.querySelectorAll(selector)) {
      part.classList.toggle(name, applies(part.dataset.color));
    }
  }
}

/** By colour, an element for text in its yard. `outwards` is a share of the yard's side. */
function labels(board, kind, outwards) {
  const side = board.grid_size * CELL;
  const label = (lane) => {
    const { x, y } = yardCenter(lane);
    const element = h(`div.${kind}.${lane.color}`, { "aria-hidden": "true" });
    const shift = Math.sign(y - side / 2) * board.arm_length * CELL * outwards;
    element.style.left = `${(100 * x) / side}%`;
    element.style.top = `${(100 * (y + shift)) / side}%`;
    return [lane.color, element];
  };
  return new Map(board.colors.map(label));
}
