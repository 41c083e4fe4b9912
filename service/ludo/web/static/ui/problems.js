// The service's refusals in a player's words. Their own `detail` is for programmers.

import { LudoError } from "../client/index.js";

const TOO_LATE = "That came too late: the game had moved on.";
export const DAMAGED =
  "The service has lost part of this game’s history, so it cannot be played, replayed or checked.";

const BY_CODE = {
  version_conflict: TOO_LATE,
  not_your_turn: TOO_LATE,
  roll_expected: TOO_LATE,
  move_expected: TOO_LATE,
  illegal_move: TOO_LATE,
  game_not_active: "The game was already over.",
  game_not_waiting: "That came too late: the game was no longer waiting for players.",
  game_damaged: DAMAGED,
  no_review: "Games under these rules have no review of luck and skill.",
  game_full: "Someone else took the last seat.",
  too_few_seats: "There are too few players to start.",
  not_found: "This game was deleted or has expired, or its address is wrong.",
  unauthorized: "This browser has no seat or permission for that.",
  forbidden: "You are not allowed to do that here.",
  unreachable: "The service could not be reached in time. Please try again.",
  dice_exhausted: "This test game has run out of dice.",
};

export function explain(error) {
  if (!(error instanceof LudoError)) reportError(error);
  const { code, errors, retryAfter } = error;
  if (code === "rate_limited") return `Too many tries. Wait ${retryAfter} s, and try again.`;
  if (code === "invalid_request") return errors.map(({ detail }) => detail).join(" ");
  return BY_CODE[code] ?? "That did not work. Please try again.";
}
