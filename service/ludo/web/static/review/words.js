// A review in words.

import { facesInWords } from "../game/dice-words.js";
import { seatOf } from "../game/seats.js";
import { moveLabel, who } from "../game/words.js";
import { h } from "../ui/dom.js";

const [EVEN, GREAT] = [0.05, 0.4]; // luck

export const EXITS = {
  seat_resigned: " They resigned.",
  seat_replaced: " A bot finished the game for them.",
  seat_resumed: "",
};
export const KEY = "Each figure adds up the swings of a whole game, so it can pass 100%.";

export const percent = (chance) => `${Math.round(100 * Math.abs(chance))}%`;

/** How lucky and how accurate a seat was. `exit` is the type of its last event among `EXITS`. */
export function account(game, seat, exit) {
  return [who(seatOf(game, seat.color)), ` ${luck(seat)} ${accuracy(seat)}`, EXITS[exit]];
}

function luck({ luck }) {
  if (Math.abs(luck) < EVEN) return "had about even luck.";
  const how = `was ${Math.abs(luck) < GREAT ? "" : "very "}${luck > 0 ? "lucky" : "unlucky"}`;
  const effect = luck > 0 ? `added ${percent(luck)} to` : `took ${percent(luck)} from`;
  return `${how}: the dice ${effect} their chance to win.`;
}

function accuracy({ decisions, best_moves, chance_lost }) {
  if (!decisions) return "They made no choice of move.";
  if (best_moves === decisions) return "They chose the best move every time.";
  const cost = chance_lost < 0.005 ? "less than 1%" : percent(chance_lost);
  const choices = decisions === 1 ? "1 choice" : `${decisions} choices`;
  return `They found the best move in ${best_moves} of ${choices}, and lost ${cost} by their play.`;
}

export function mistakeNote(board, { played, best }) {
  const chances = `${percent(best.win_chance)} to win, not ${percent(played.win_chance)}`;
  const means = best.die ? ` with the ${best.die}` : "";
  const better = `piece ${best.piece + 1}${means} (${moveLabel(board, best).toLowerCase()})`;
  return [h("strong", {}, "Mistake."), ` The arrow shows the better move, ${better}: ${chances}.`];
}

export function turningNote(game, point) {
  const { type, color, die, dice = [die], changes, isPassed, mostChanged } = point;
  const faces = facesInWords(dice);
  const player = (color) => who(seatOf(game, color));
  const cause = isPassed
    ? [" Next, ", player(color), ` could not play a ${faces}, which`]
    : ` This ${type === "rolled" ? faces : "move"}`;
  const change = changes[mostChanged];
  const effect = [change > 0 ? " gained " : " cost ", player(mostChanged), ` ${percent(change)}.`];
  return [h("strong", {}, "Turning point."), cause, effect];
}
