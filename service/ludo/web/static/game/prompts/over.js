// What the main panel says and offers after a game.

import { h } from "../../ui/dom.js";
import { DAMAGED } from "../../ui/problems.js";
import { listed } from "../dice-words.js";
import { resultOf } from "../results.js";
import { hasLeft, isOver, isPerson, isVacant, ranOutOfTime } from "../seats.js";
import { verdict, who } from "../words.js";

const ENDINGS = {
  points: "It was decided on points.",
  no_show: "Someone did not come in time.",
  event_limit: "It went on too long.",
};

const link = (id, href, text) => h("a.button", { id, href }, text);

/** `offer` is what `followRematch` knows of the rematch. */
export function overPrompt(game, actions, offer) {
  const { news, choices } = rematch(game, actions, offer);
  return {
    title: verdict(game),
    detail: [overruled(game) || ending(game, actions.mySeats), news && h("strong.news", {}, news)],
    choices: [
      choices,
      link("new-game", "#/", "New game"),
      game.started_at &&
        h(
          "div.row.review-links",
          {},
          link("replay", `#/replay/${game.id}`, "Review the game"),
          link("dice", `#/dice/${game.id}`, "Check the dice"),
        ),
    ],
  };
}

const closedPrompt = (title, detail) => ({
  title,
  detail,
  isStill: true,
  choices: h("a.button.primary", { href: "#/" }, "New game"),
});

export const gonePrompt = () =>
  closedPrompt("This game is gone", "It was deleted, or has expired.");

export const damagedPrompt = () => closedPrompt("This game cannot go on", DAMAGED);

/** Or the verdict would seem to be at odds with the board. */
function overruled(game) {
  const hasLost = (seat) => resultOf(game, seat)?.outcome === "lost";
  const seats = game.seats.filter((seat) => game.winners.includes(seat.color) && hasLost(seat));
  const words = " came first on the board, but whoever has gone by the end has lost.";
  return seats.length > 0 && [listed(seats.map(who)), words];
}

function ending(game, mySeats) {
  const me = mySeats.length === 1 && mySeats[0];
  const exit = (seat) => (ranOutOfTime(game, seat) ? " ran out of time. " : " resigned. ");
  const leavers = game.seats
    .filter(hasLeft)
    .map((seat) => [seat.color === me.color ? "You" : who(seat), exit(seat)]);
  if (game.end_reason in ENDINGS) return ENDINGS[game.end_reason];
  if (leavers.length && game.end_reason !== "home") return leavers;
  return me && resultOf(game, me)?.won ? "Well played!" : "The game is over.";
}

function rematch(game, actions, offer) {
  const isPlayer = actions.mySeats.length > 0;
  const ask = (text) =>
    h("button.primary", { id: "rematch", onclick: () => actions.rematch() }, text);
  if (!game.rematch_id) return { choices: isPlayer && ask("Rematch") };
  if (!offer) return {};
  if (offer.isGone) return { news: "Its rematch was deleted, or has expired." };

  const { game: next, colors } = offer;
  const visit = (text) => link("visit", `#/game/${next.id}`, text);
  if (isOver(next)) return { news: "Its rematch is over.", choices: visit("See rematch") };
  if (!isPlayer) return { news: "There is a rematch.", choices: visit("Watch rematch") };

  const invited = next.seats.filter((seat) => colors.includes(seat.color) && isVacant(seat));
  if (invited.length) {
    const keen = next.seats.filter((seat) => isPerson(seat) && !isVacant(seat)).map(who);
    const onclick = () => actions.declineRematch(invited.map(({ color }) => color));
    return {
      news: keen.length ? [listed(keen), " would like a rematch."] : "A rematch is on offer.",
      choices: [ask("Accept rematch"), h("button", { id: "decline", onclick }, "Decline")],
    };
  }
  if (colors.length) return { news: "You are in its rematch.", choices: visit("Go to rematch") };

  const isMine = ({ color }) => actions.keys.seats[color];
  if (
    next.status === "waiting" &&
    next.seats.some((seat) => seat.kind === "open" && isMine(seat))
  ) {
    return {
      news: "You are not in the rematch, but your seat is still open.",
      choices: ask("Join after all"),
    };
  }
  const news = `The rematch ${next.status === "active" ? "began" : "goes ahead"} without you.`;
  return { news, choices: visit("Watch rematch") };
}
