// The seats: who they are, how far they have come, and how their last roll went.

import { die } from "../board/die.js";
import { capital, h, refill } from "../ui/dom.js";
import { ordinal, passReason, who } from "./words.js";

export class Roster {
  element = h("ol.card.roster", { "aria-label": "Players" });
  #lastRolls = new Map();

  note(event) {
    const { type, color } = event;
    const last = this.#lastRolls.get(color);
    if (event.die) this.#lastRolls.set(color, { value: event.die });
    if (type === "turn_passed") this.#lastRolls.set(color, { ...last, why: passReason(event) });
  }

  show(game, mySeats) {
    const byPlace = (a, b) => (a.place ?? game.seats.length) - (b.place ?? game.seats.length);
    const seats = game.status === "finished" ? [...game.seats].sort(byPlace) : game.seats;
    const isMine = ({ color }) => mySeats.some((seat) => seat.color === color);
    refill(
      this.element,
      seats.map((seat) => this.#row(game, seat, isMine(seat))),
    );
  }

  #row(game, seat, isMine) {
    const { color, pieces, place } = seat;
    const last = (game.turn && seat.status === "playing" && this.#lastRolls.get(color)) || {};
    const home = pieces.filter(({ zone }) => zone === "home").length;
    const facts = [
      isMine && "you",
      seat.replaced ? "a bot stands in" : seat.level && `${seat.level} bot`,
      seat.status !== "playing" && seat.status !== "finished" && seat.status,
      seat.score !== undefined && `${seat.score} points`,
      seat.home_open === false && "must capture first",
      game.status !== "waiting" && `${home} of ${game.rules.pieces_to_win} home`,
      seat.timeouts && game.clock && `late ${seat.timeouts} of ${game.clock.max_timeouts}`,
    ].filter(Boolean);
    return h(
      `li.${color}`,
      { "aria-current": game.turn?.color === color && "true" },
      h("div", {}, who(seat), h("p.hint", {}, capital(facts.join(" · ") || color))),
      last.why && h("span.tag", {}, capital(last.why)),
      last.value && die(last.value, color),
      place && h(place === 1 ? "span.place.first" : "span.place", {}, ordinal(place)),
    );
  }
}
