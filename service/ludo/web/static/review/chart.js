// Each seat's chance to win at every step of a replay. Pressing it goes to that step.

import { badge } from "../board/shapes.js";
import { h, refill, svg } from "../ui/dom.js";
import { percent } from "./words.js";

const HEIGHT = 100;

export class Chart {
  #cursor = h("div.cursor");
  #legend = h("p.legend");

  /** `steps` has the `chances` at each step, and the `turningPoints` that belong to it. */
  constructor(steps, isTeams, goTo) {
    this.steps = steps;
    const last = steps.length - 1;
    const colors = Object.keys(steps[0].chances);
    // Partners have the same chances, so a team is one line in both their colours.
    const line = (color, place) =>
      svg(`polyline.${color}`, {
        points: steps.map(({ chances }, at) => `${at},${HEIGHT * (1 - chances[color])}`).join(" "),
        "stroke-dasharray": isTeams && place > 1 && 6,
      });
    const marks = steps.flatMap(({ turningPoints }, at) =>
      turningPoints.map((point) => this.#place(h("span.turning-point"), at, point.mostChanged)),
    );
    const shapes = colors.map((color, place) =>
      this.#place(badge(color), Math.round((last * (place + 1)) / (colors.length + 1)), color),
    );
    const press = ({ clientX, currentTarget }) => {
      const { left, width } = currentTarget.getBoundingClientRect();
      goTo(Math.round((last * (clientX - left)) / width));
    };
    // A finger that moves is scrolling the page.
    const drag = (event) => event.pointerType === "mouse" && event.buttons === 1 && press(event);
    const plot = h(
      "div.plot",
      { onclick: press, onpointermove: drag },
      svg(
        "svg.lines",
        {
          viewBox: `0 0 ${last} ${HEIGHT}`,
          preserveAspectRatio: "none",
          role: "img",
          "aria-label": "Each player’s chance to win, step by step",
        },
        svg("path.half", { d: `M0 ${HEIGHT / 2}H${last}` }),
        colors.map(line),
      ),
      shapes,
      marks,
      this.#cursor,
    );
    this.element = h("div.chart", {}, this.#legend, plot);
  }

  show(at) {
    this.#place(this.#cursor, at);
    const chance = ([color, value]) =>
      h("span.who", {}, badge(color), h("span.unseen", {}, `${color} `), percent(value));
    const chances = Object.entries(this.steps[at].chances).map(chance);
    refill(this.#legend, h("span.hint", {}, "To win"), chances);
  }

  #place(element, at, color) {
    element.style.left = `${(100 * at) / (this.steps.length - 1)}%`;
    if (color) element.style.top = `${100 * (1 - this.steps[at].chances[color])}%`;
    return element;
  }
}
