// Asks which die to play, beside a piece that more than one can move.

import { h, refill } from "../ui/dom.js";
import { die } from "./die.js";

export class DieChoice {
  element = h("div.die-choice", { role: "group" });
  /** Those that are on offer. */
  moves = [];
  #opener;

  /** `onPoint` is given the moves to show on the board. */
  constructor({ labelOf, onChoose, onPoint }) {
    Object.assign(this, { labelOf, onChoose, onPoint });
  }

  /** It stands above or below the box that the moves take up, wherever there is more room. */
  open(color, moves, { x, top, bottom }) {
    if (!this.moves.length) this.#opener = document.activeElement;
    this.moves = moves;
    const button = (move) =>
      h(
        "button",
        {
          "aria-label": `Play the ${move.die}: ${this.labelOf(move)}`,
          "aria-keyshortcuts": move.die,
          onclick: () => this.onChoose(move),
          onpointerenter: () => this.onPoint([move]),
          onpointerleave: () => this.onPoint(this.moves),
        },
        die(move.die, color),
        this.labelOf(move),
      );
    this.element.replaceChildren(...moves.map(button));
    this.element.setAttribute("aria-label", `Which die for piece ${moves[0].piece + 1}?`);
    const isAbove = top > 1 - bottom;
    this.element.classList.toggle("above", isAbove);
    this.element.style.setProperty("--x", `${100 * x}%`);
    this.element.style.setProperty("--y", `${100 * (isAbove ? top : bottom)}%`);
    this.element.firstChild.focus({ preventScroll: true });
    this.onPoint(moves);
  }

  close() {
    const hadFocus = this.element.contains(document.activeElement);
    this.moves = [];
    refill(this.element);
    if (hadFocus) this.#opener?.focus({ preventScroll: true });
  }
}
