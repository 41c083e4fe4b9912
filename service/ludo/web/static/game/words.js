// Seats, moves and events in words.

import { LAP, YARD } from "../board/geometry.js";
import { badge } from "../board/shapes.js";
import { capital, h } from "../ui/dom.js";
import { listed, lossWords, passReason, rollWords } from "./dice-words.js";
import { isMidThrow } from "./hands.js";
import { isFirst, isVoided, resultOf } from "./results.js";
import { seatOf } from "./seats.js";

const ANNULLED = "The result was annulled";
const ORDINALS = ["1st", "2nd", "3rd", "4th", "5th", "6th"];

export const ordinal = (place) => ORDINALS[place - 1];

export function nameOf({ name, kind, color, replaced }) {
  if (kind === "open") return "Open seat";
  return name?.trim() || capital(color) + (kind === "bot" && !replaced ? " bot" : "");
}

/** Isolated, so that a name written right to left cannot reorder the sentence around it. */
export const who = (seat) => h("span.who", {}, badge(seat.color), h("bdi", {}, nameOf(seat)));

export const namesOf = ({ seats }) => Object.fromEntries(seats.map((s) => [s.color, nameOf(s)]));

export function verdict(game) {
  const results = game.seats.map((seat) => resultOf(game, seat)).filter(Boolean);
  if (!results.length) return isVoided(game) ? ANNULLED : "Ended early";
  const first = results.filter(isFirst);
  if (!first.length) return "Nobody wins";
  const names = first.map(({ color }) => who(seatOf(game, color)));
  const verb = first[0].outcome === "tied" ? " tie" : names.length > 1 ? " win" : " wins";
  return [listed(names), verb];
}

export function roundOf({ turn, rules }) {
  if (!turn?.round) return undefined;
  if (turn.is_last_round) return "Last round";
  return `Round ${turn.round}${rules.rounds ? ` of ${rules.rounds}` : ""}`;
}

/** A legal move, short enough for a button. */
export function moveLabel(board, { from, to, path, captures }) {
  if (captures.length) return `Capture ${[...new Set(captures.map((c) => c.color))].join(", ")}`;
  if (to === board.home) return "Go home";
  if (from === YARD) return "Enter";
  return path.includes(board.home) ? "Bounce" : `Ahead ${path.length}`;
}

/** An event, with its `hand`, as a sentence. Nothing if it needs none, or is of an unknown type. */
export function sentence(game, board, event) {
  const { color, kind, name } = event;
  const seat = seatOf(game, color);
  const player = color && who(seat.kind === "open" ? { color } : seat);
  switch (event.type) {
    case "game_started":
      return "The game began";
    case "game_aborted":
      return "The game was ended early";
    case "game_finished":
      return verdict(game);
    case "game_voided":
      return ANNULLED;
    case "last_round":
      return "Time is up: this round is the last";
    case "rematch_created":
      return "A rematch was offered";
    case "seat_joined":
      return [who({ color, kind, name }), " joined"];
    case "seat_left":
      return [player, seat.status === "invited" ? " declined" : " left the table"];
    case "seat_resigned":
      return [player, event.by === "clock" ? " was too slow, and is out" : " resigned"];
    case "seat_finished":
      return [player, " finished"];
    case "seat_replaced":
      return ["A bot took over for ", player];
    case "seat_resumed":
      return [player, " is back"];
    case "timed_out":
      return [player, " ran out of time"];
    case "rolled_for_start":
      return [player, ` rolled ${event.die} to see who begins`];
    case "rolled":
      return isMidThrow(event) ? undefined : [player, rollWords(event), lossWords(event)];
    case "turn_passed":
      return [player, ` passed: ${passReason(event, game.rules)}`];
    case "moved":
      return [
        player,
        movement(board, event),
        event.captures.map((c) => capture(game, c)),
        lossWords(event),
      ];
  }
}

function movement(board, { piece, from, to, path, die }) {
  const means = die ? ` with the ${die}` : "";
  if (to === board.home) return ` brought piece ${piece + 1} home${means}`;
  if (from === YARD) return ` brought piece ${piece + 1} out${means}`;
  if (path.includes(board.home)) return ` bounced piece ${piece + 1} back from home${means}`;
  return ` moved piece ${piece + 1} by ${path.length}`;
}

const capture = (game, { color, piece }) => [
  `, capturing piece ${piece + 1} of `,
  who(seatOf(game, color)),
];

/** The position, for those who cannot see the board. */
export function position(game, board) {
  const where = ({ zone, progress }) =>
    ({ yard: "in the yard", home: "home", off: "off the board" })[zone] ??
    `${board.home - (progress === LAP ? -1 : progress)} from home`;
  const pieces = (seat) => seat.pieces.map((piece, at) => `piece ${at + 1} ${where(piece)}`);
  return game.seats.map((s) => `${nameOf(s)}, ${s.color}: ${pieces(s).join(", ")}.`).join(" ");
}
