// What the main panel says and offers before a game begins.

import { COLORS, badge } from "../../board/shapes.js";
import { confirmed } from "../../ui/confirm.js";
import { linkBox } from "../../ui/copy.js";
import { h } from "../../ui/dom.js";
import { codeForm, codeText, joinAddress } from "../codes.js";
import { listed } from "../dice-words.js";
import { hasOpenSeat, isVacant } from "../seats.js";
import { SEARCH_SECONDS } from "../starting.js";
import { who } from "../words.js";

const button = (id, text, onclick) => h("button", { id, onclick }, text);

export function waitingPrompt(game, actions) {
  const { mySeats, keys } = actions;
  const invited = mySeats.filter(isVacant);
  if (invited.length) return invitation(invited, actions);
  if (mySeats.length && keys.isSearch) return search(game, mySeats[0], actions);
  if (mySeats.length || keys.host) return table(game, actions);
  return watching(game, keys);
}

const seatLink = (code) => h("a.button.primary", { href: joinAddress(code) }, "Take a seat");

function invitation(seats, actions) {
  return {
    title: "You are invited",
    detail: "The game begins when everyone has accepted.",
    choices: [
      h("button.primary", { id: "accept", onclick: () => actions.accept() }, "Accept"),
      button("decline", "Decline", () => seats.forEach(({ color }) => actions.leave(color))),
    ],
  };
}

function search({ seats, rules }, { color }, actions) {
  const shapes = COLORS.slice(0, rules.arms).map((each) => badge(each));
  const isDuel = seats.length === 2;
  return {
    title: isDuel ? "Looking for a player" : `Looking for ${seats.filter(isVacant).length} more`,
    detail: isDuel
      ? `If nobody comes within ${SEARCH_SECONDS} seconds, you play a bot.`
      : `Bots take the seats that are still open after ${SEARCH_SECONDS} seconds.`,
    choices: [
      h("p.parade.searching", {}, shapes),
      button("cancel", "Cancel", () => actions.leave(color, { returnsHome: true })),
    ],
  };
}

function table(game, actions) {
  const { mySeats, starterToken } = actions;
  const code = hasOpenSeat(game) && actions.keys.joinCode;
  const vacant = game.seats.filter(isVacant);
  const asked = vacant.filter(({ kind }) => kind !== "open").map(who);
  const canDrop = !game.rules.teams && game.seats.length - vacant.length >= 2;
  const awaited = asked.length > 0 && [listed(asked), " may still accept."];
  // These appear where Rematch was, so a second click on that must not shut a friend out.
  const start = (openSeats) => async () => {
    const isSure = !asked.length || (await confirmed("Start without those invited?", "Start"));
    if (isSure) actions.start(openSeats);
  };
  return {
    title: `Waiting for ${vacant.length} more`,
    detail: code ? "Send a friend the link, or the code." : awaited,
    choices: [
      code && [codeText(code), linkBox("Invite link", joinAddress(code))],
      code && !mySeats.length && seatLink(code),
      starterToken && button("fill", "Start with bots", start("bots")),
      starterToken && canDrop && button("drop", "Start without them", start("drop")),
    ],
  };
}

function watching(game, { joinCode }) {
  const title = "You are watching";
  if (!hasOpenSeat(game))
    return { title, detail: "Every seat is spoken for. The game begins soon." };
  if (joinCode) return { title, detail: "A seat is still open.", choices: seatLink(joinCode) };
  const detail = "A seat is open. To take it, ask a player for the invite link or the code.";
  return { title, detail, choices: codeForm() };
}
