// Where the player stands in a game that is held, from what was last seen of it.

import { hasLeft, isIn, isOver, isPerson, isSeated } from "../game/seats.js";
import { stageShown } from "./keyring.js";

export const mySeats = ({ players = [], seats }) =>
  players.filter((seat) => seats[seat.color] && isPerson(seat));

/** The people on other devices. */
export const rivals = ({ players = [], seats }) =>
  players.filter((seat) => !seats[seat.color] && isPerson(seat));

export const isMyTurn = (held) =>
  mySeats(held).some(({ color, replaced }) => color === held.turnColor && !replaced);

/** Whether the player has turns to take against someone who would wait for them. */
export const isPlayingOthers = (held) =>
  held.status === "active" &&
  rivals(held).some(isIn) &&
  mySeats(held).some((seat) => isIn(seat) && !seat.replaced);

/** Whether the player is invited to a rematch that everyone who wanted it has left. */
export const isWithdrawn = ({ isRematch, status, players }) =>
  isRematch && status === "waiting" && !players.some(isSeated);

/** `done` once the game holds nothing more for the player. */
export function stageOf(held) {
  const isHosting = held.host && held.status === "waiting" && !held.isRematch;
  const hasPart = isHosting || !mySeats(held).every(hasLeft);
  return isOver(held) || !hasPart || isWithdrawn(held) ? "done" : held.status;
}

/** Until the player has seen how it ended for them. A search has its own screen. */
export function isListed(held) {
  if (!held.players || held.isAbandoned) return false;
  if (held.isSearch && (held.status === "waiting" || !mySeats(held).length)) return false;
  return stageOf(held) !== "done" || stageShown(held.id) !== "done";
}
