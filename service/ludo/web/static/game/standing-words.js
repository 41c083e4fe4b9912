// Where the player stands in a game that is not on screen, in a few words.

import { keysOf } from "../device/keyring.js";
import { isMyTurn, isWithdrawn, mySeats } from "../device/standing.js";
import { h } from "../ui/dom.js";
import { listed } from "./lists.js";
import { resultOf } from "./results.js";
import {
  hasLeft,
  isIn,
  isOver,
  isPerson,
  isSeated,
  isVacant,
  ranOutOfTime,
  seatOf,
} from "./seats.js";
import { nameOf, verdict } from "./words.js";

export const names = (seats) => listed(seats.map((seat) => h("bdi", {}, nameOf(seat))));

export const titleOf = ({ number }) => `Game ${number}`;

/** It is true whether they declined it, or asked for it and then left. */
export const WILL_NOT_PLAY = " will not play the rematch";

/** What it means to leave a game that may yet be called off. */
export const NOT_SHOWN_UP =
  "They have not shown up yet. If you leave and they do, you resign. If they do not, nobody loses.";

/** Those on other devices who had, in the game before a rematch, the seats that are open in it. */
export function decliners(seats, { isRematch, parentId }) {
  const { players = [], seats: mine } = keysOf(parentId);
  const open = seats.filter(({ kind, color }) => isRematch && kind === "open" && !mine[color]);
  return open.map(({ color }) => seatOf({ seats: players }, color));
}

/** `{words, isNews}`. What the player has only to wait through is no news. */
export function standing(held) {
  const mine = mySeats(held);
  if (!mine.length && !(held.host && held.status === "waiting")) return news(withoutSeat(held));
  if (isOver(held)) return news(ending(held, mine));
  return held.status === "waiting" ? waiting(held, mine) : playing(held, mine);
}

const news = (words) => ({ words, isNews: true });

function withoutSeat({ status, isRematch }) {
  if (status === "waiting") return "You no longer have a seat";
  return `The ${isRematch ? "rematch" : "game"} went ahead without you`;
}

function ending(held, mine) {
  const game = { status: held.status, seats: held.players, results: held.results };
  if (held.endReason === "no_show") return ["Called off: ", absentee(held, mine), " did not come"];
  const outcome = mine.length === 1 && resultOf(game, mine[0])?.outcome;
  return { won: "You won", tied: "You tied", lost: "You lost" }[outcome] ?? verdict(game);
}

/** Whoever it was has had a timeout. */
function absentee({ players }, mine) {
  const late = players.filter(({ timeouts }) => timeouts);
  if (late.length !== 1) return "someone";
  return mine.includes(late[0]) ? "you" : names(late);
}

function waiting(held, mine) {
  if (isWithdrawn(held)) return news("The rematch was withdrawn");
  if (mine.some(isVacant)) {
    const keen = held.players.filter(isSeated);
    return news(held.isRematch ? [names(keen), " would like a rematch"] : "You are invited");
  }
  const declined = decliners(held.players, held);
  if (declined.length) return news([names(declined), WILL_NOT_PLAY]);
  return { words: `Waiting for ${held.players.filter(isVacant).length} more` };
}

function playing(held, mine) {
  if (isMyTurn(held)) return news("Your turn");
  if (mine.every(hasLeft)) {
    return news(ranOutOfTime(held, mine[0]) ? "You ran out of time" : "You resigned");
  }
  if (mine.some((seat) => seat.replaced && isIn(seat))) return news("A bot is playing for you");
  if (!mine.some(isIn)) return { words: "Your pieces are home" };
  const seat = seatOf({ seats: held.players }, held.turnColor);
  return { words: isPerson(seat) ? [names([seat]), "’s turn"] : "In play" };
}
