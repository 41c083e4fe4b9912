// What a review adds to a replay: its chart, notes on the steps that mattered, and ways to them.

import { badge } from "../board/shapes.js";
import { h, refill } from "../ui/dom.js";
import { Chart } from "./chart.js";
import { EXITS, KEY, account, mistakeNote, turningNote } from "./words.js";

export class Review {
  #note = h("div.note", { "aria-live": "polite" });
  #at = 0;
  #jumpedTo;

  /** `stops` are the replay's, and `goTo` takes a place among them. */
  constructor(review, { game, board, events, stops, goTo }) {
    Object.assign(this, { game, board, goTo, steps: stepsOf(review, stops) });
    this.chart = new Chart(this.steps, game.rules.teams, goTo);
    const turning = this.#jump("Next turning point", (step) => step.turningPoints.length);
    const mistakes = review.seats.map(({ color, mistakes }) =>
      this.#jump(`Next mistake of ${color}`, (step) => mistakes.includes(step.mistake), [
        badge(color),
        mistakes.length,
      ]),
    );
    const bySeat = h("div.mistakes", {}, h("span.hint", {}, "Mistakes"), mistakes);
    this.element = h(
      "div.review",
      {},
      this.chart.element,
      h("div.jumps", {}, turning, mistakes.some(Boolean) && bySeat),
      this.#note,
    );
    const exitOf = ({ color }) => events.findLast((e) => e.color === color && e.type in EXITS)?.type;
    const accounts = review.seats.map((seat) => h("p", {}, account(game, seat, exitOf(seat))));
    this.accounts = [accounts, h("p.hint", {}, KEY)];
  }

  /** Returns the better move, if that step was a mistake. */
  show(at) {
    const { mistake, turningPoints } = this.steps[(this.#at = at)];
    this.chart.show(at);
    const notes = turningPoints
      .filter(({ seq }) => seq !== mistake?.seq) // which its own note tells better
      .map((point) => turningNote(this.game, point));
    if (mistake) notes.push(mistakeNote(this.board, mistake));
    refill(
      this.#note,
      notes.map((note) => h("p", {}, note)),
    );
    if (at === this.#jumpedTo) {
      this.#jumpedTo = undefined;
      // Once the rest of the step is shown, since its words can move the note.
      requestAnimationFrame(() => this.#note.scrollIntoView({ block: "nearest" }));
    }
    return mistake?.best;
  }

  /** A button that goes round the steps that fit, if any do. */
  #jump(label, fits, content = "Turning points") {
    const places = this.steps.flatMap((step, at) => (fits(step) ? [at] : []));
    const onclick = () => {
      this.#jumpedTo = places.find((at) => at > this.#at) ?? places[0];
      this.goTo(this.#jumpedTo);
    };
    return places.length > 0 && h("button", { "aria-label": label, onclick }, content);
  }
}

/** What the review has to say at each stop. */
function stepsOf({ seats, timeline, turning_points }, stops) {
  const ofSeats = (field) => Object.fromEntries(seats.map((seat) => [seat.color, seat[field]]));
  const mistakes = new Map(seats.flatMap((seat) => seat.mistakes).map((one) => [one.seq, one]));
  let moves = 0;
  const steps = stops.map(({ type, seq }, at) => {
    // A resignation first shows in the chances after the next move.
    const chances = timeline[moves]?.chances ?? ofSeats("final_chance");
    moves += type === "moved";
    return {
      chances: at ? chances : ofSeats("starting_chance"),
      mistake: mistakes.get(seq),
      turningPoints: [],
    };
  });
  for (const point of turning_points) {
    // A roll that could not be played has no stop, so it goes with the board that it was rolled on.
    const isOfPoint = ({ seq }) => seq === point.seq;
    const played = stops.findIndex(
      (stop) => stop.type === "moved" && [stop, ...stop.hand.dice].some(isOfPoint),
    );
    const before = stops.findLastIndex(({ seq }) => seq < point.seq);
    const told = { ...point, isPassed: played < 0, mostChanged: mostChanged(point) };
    steps[played < 0 ? before : played].turningPoints.push(told);
  }
  return steps;
}

/** The colour whose chance changed most. Of equals, it is the one that rolled or moved. */
function mostChanged({ color, changes }) {
  const size = (other) => Math.abs(changes[other]);
  return Object.keys(changes).reduce((most, next) => (size(next) > size(most) ? next : most), color);
}
