// What a finished game says and offers about playing again.

import { h } from "../../ui/dom.js";
import { listed } from "../lists.js";
import { isOver, isPerson, isSeated, isVacant, ranOutOfTime } from "../seats.js";
import { WILL_NOT_PLAY, decliners } from "../standing-words.js";
import { who } from "../words.js";

const link = (id, href, text) => h("a.button", { id, href }, text);

/** Whether nobody is there to accept a rematch. */
function isDeserted(game, { mySeats }) {
  const others = game.seats.filter((seat) => isPerson(seat) && !mySeats.includes(seat));
  const haveGone = others.length > 0 && others.every((seat) => ranOutOfTime(game, seat));
  return game.end_reason === "no_show" || haveGone;
}

/** `{news, choices}`. */
export function rematchPrompt(game, actions, offer) {
  const isPlayer = actions.mySeats.length > 0;
  const ask = (text) =>
    h("button.primary", { id: "rematch", onclick: () => actions.rematch() }, text);
  if (!game.rematch_id && isPlayer && actions.keys.isMatchmade && isDeserted(game, actions)) {
    const href = `#/search/${game.seats.length}`;
    return { choices: h("a.button.primary", { id: "search", href }, "Search again") };
  }
  if (!game.rematch_id) return { choices: isPlayer && ask("Rematch") };
  if (!offer) return {};
  if (offer.isGone) return { news: "Its rematch was deleted, or has expired." };

  const { game: next, colors } = offer;
  const visit = (text) => link("visit", `#/game/${next.id}`, text);
  if (isOver(next)) return { news: "Its rematch is over.", choices: visit("See rematch") };
  if (!isPlayer) return { news: "There is a rematch.", choices: visit("Watch rematch") };

  const invited = next.seats.filter((seat) => colors.includes(seat.color) && isVacant(seat));
  if (invited.length) {
    const keen = next.seats.filter(isSeated).map(who);
    const hasOthers = next.seats.some((seat) => isPerson(seat) && !invited.includes(seat));
    if (!keen.length) {
      return { news: "The rematch was withdrawn.", choices: hasOthers && ask("Offer it yourself") };
    }
    const onclick = () => actions.declineRematch(invited.map(({ color }) => color));
    return {
      news: [listed(keen), " would like a rematch."],
      choices: [ask("Accept rematch"), h("button", { id: "decline", onclick }, "Decline")],
    };
  }
  if (colors.length) {
    const gone = decliners(next.seats, { isRematch: true, parentId: game.id }).map(who);
    const news = gone.length ? [listed(gone), WILL_NOT_PLAY, "."] : "You are in its rematch.";
    return { news, choices: visit("Go to rematch") };
  }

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
