// Why a game ended, in words. Someone who alone has a seat on this device is "you".

import { listed } from "./lists.js";
import { resultOf } from "./results.js";
import { hasLeft, ranOutOfTime, seatOf, wasReplacedByClock } from "./seats.js";
import { abortWords, playerIn } from "./words.js";

/** `end` is the event that ended it, as `Causes` gives it. */
export function endingWords(game, { mySeats, keys }, end) {
  const isMe = ({ color }) => mySeats.length === 1 && mySeats[0].color === color;
  const subject = (seat) => (isMe(seat) ? "You" : playerIn(seat));
  if (game.status === "aborted") {
    return end?.by === "host" && keys.host
      ? "You ended the game."
      : [abortWords(game, end ?? {}, subject), "."];
  }
  if (game.end_reason === "no_show") {
    const absent = game.seats.filter(hasLeft);
    return [listed(absent.map(subject)), " did not show up in time."];
  }

  const isOverruled = (seat) =>
    game.winners.includes(seat.color) && resultOf(game, seat)?.outcome === "lost";
  const isGone = (seat) => hasLeft(seat) || seat.replaced;
  // Where pieces got home, only a player's own exit is still news.
  const isNews = (seat) => game.end_reason !== "home" || mySeats.includes(seat);
  const exits = game.seats.filter((seat) => isGone(seat) && isNews(seat));
  const parts = [
    game.end_reason === "points" && pointsWords(game),
    ...exits.map((seat) => [subject(seat), exitWords(game, seat)]),
    overruledWords(game, game.seats.filter(isOverruled), isMe),
    standInWords(game, end, subject),
  ].filter(Boolean);
  if (parts.length) return parts.map((words, at) => [at > 0 && " ", words]);
  const hasWon = mySeats.length === 1 && resultOf(game, mySeats[0])?.won;
  return hasWon ? "Well played!" : "The game is over.";
}

function pointsWords({ seats }) {
  const isAnyHome = seats.some(({ pieces }) => pieces.some(({ zone }) => zone === "home"));
  return `It was decided on points.${isAnyHome ? " A piece at home scores double." : ""}`;
}

/** What follows the name of someone who has gone. */
export function exitWords(game, seat) {
  if (hasLeft(seat)) return ranOutOfTime(game, seat) ? " ran out of time." : " resigned.";
  return wasReplacedByClock(game, seat) ? " ran out of time." : " had a bot standing in.";
}

/** Or the verdict would seem to be at odds with the board. */
function overruledWords({ end_reason: reason }, seats, isMe) {
  if (!seats.length) return false;
  if (reason !== "home" && reason !== "points") return "Whoever has gone by the end has lost.";
  const rule = "but whoever has gone by the end has lost.";
  if (seats.length === 1 && isMe(seats[0])) {
    const [{ status, kind }] = seats;
    const winner = kind === "bot" && status !== "resigned" ? "A bot won for you" : "Your side won";
    return `${winner} on the board, ${rule}`;
  }
  return [listed(seats.map(playerIn)), ` came first on the board, ${rule}`];
}

/** The clock ran out in the last turn, which the service then played and won. */
function standInWords(game, end, subject) {
  const seat = seatOf(game, end?.lateColor);
  const isWin = game.end_reason === "home" && resultOf(game, seat)?.won;
  return isWin && [subject(seat), " ran out of time, and a bot made the winning move."];
}
