// Games and seats in words.

import { badge } from "../../board/shapes.js";
import { isVoided } from "../../game/results.js";
import { nameOf } from "../../game/words.js";
import { h } from "../../ui/dom.js";
import { link, tag } from "../parts/layout.js";

export const STATUSES = {
  waiting: "Waiting",
  active: "In play",
  finished: "Finished",
  aborted: "Aborted",
};

const TONES = { waiting: "warning", active: "good", aborted: "bad" };

export function statusTags(game) {
  const { status } = game;
  return [
    isVoided(game) ? tag("Voided", "bad") : tag(STATUSES[status], TONES[status]),
    game.is_test && tag("Test"),
  ];
}

/** A backend may seat someone by their id alone. */
export const seatText = (seat) => seat.name?.trim() || seat.external_id || nameOf(seat);

/** It links to the seat's player, if there is one. */
export function seatName(seat) {
  const { player_id: id, color, kind } = seat;
  const text = id ? link(["players", id], seatText(seat)) : h("bdi", {}, seatText(seat));
  return h(kind === "open" ? "span.seat.hint" : "span.seat", {}, badge(color), text);
}

export const seatNames = ({ seats }) => h("span.seats", {}, seats.map(seatName));
