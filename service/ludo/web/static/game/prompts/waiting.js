// What the main panel says and offers before a game begins.

import { confirmed } from "../../ui/confirm.js";
import { linkBox } from "../../ui/copy.js";
import { h } from "../../ui/dom.js";
import { codeForm, codeText, joinAddress } from "../codes.js";
import { listed } from "../lists.js";
import { hasOpenSeat, isSeated, isVacant } from "../seats.js";
import { WILL_NOT_PLAY, decliners } from "../standing-words.js";
import { who } from "../words.js";

const button = (id, text, onclick) => h("button", { id, onclick }, text);
const newGame = () => h("a.button", { id: "new-game", href: "#/" }, "New game");

export function waitingPrompt(game, actions) {
  const { mySeats, keys } = actions;
  const invited = mySeats.filter(isVacant);
  if (invited.length) return invitation(game, invited, actions);
  if (!mySeats.length && actions.canRejoin) return leftRematch(game, actions);
  if (mySeats.length || keys.host) return table(game, actions);
  return watching(game, keys);
}

const seatLink = (code) => h("a.button.primary", { href: joinAddress(code) }, "Take a seat");

function invitation(game, seats, actions) {
  const { isRematch } = actions.keys;
  const onclick = () => actions.accept();
  const accept = (text) => h("button.primary", { id: "accept", onclick }, text);
  const keen = game.seats.filter(isSeated);
  if (isRematch && !keen.length) {
    return {
      title: "The rematch was withdrawn",
      detail: "Whoever asked for it has left.",
      choices: [actions.hasOthers && accept("Offer it yourself"), newGame()],
    };
  }
  return {
    title: isRematch ? [listed(keen.map(who)), " would like a rematch"] : "You are invited",
    detail: "The game begins when everyone has accepted.",
    choices: [
      accept("Accept"),
      button("decline", "Decline", () => seats.forEach(({ color }) => actions.leave(color))),
    ],
  };
}

function leftRematch(game, actions) {
  const isWithdrawn = !game.seats.some(isSeated);
  const text = isWithdrawn ? "Offer it again" : "Join after all";
  return {
    title: isWithdrawn ? "The rematch was withdrawn" : "You are not in the rematch",
    detail: "Your seat is still open.",
    choices: [button("rejoin", text, () => actions.rejoin()), newGame()],
  };
}

function table(game, actions) {
  const { mySeats, starterToken, keys, hasOthers } = actions;
  const code = hasOpenSeat(game) && keys.joinCode;
  const vacant = game.seats.filter(isVacant);
  const asked = vacant.filter(({ kind }) => kind !== "open").map(who);
  const canDrop = !game.rules.teams && game.seats.length - vacant.length >= 2;
  const gone = decliners(game.seats, keys).map(who);
  const declined = gone.length > 0 && [listed(gone), WILL_NOT_PLAY];
  const isDeserted = declined && !hasOthers;
  // These appear where Rematch was, so a second click on that must not shut a friend out.
  const start = (openSeats) => async () => {
    const isSure = !asked.length || (await confirmed("Start without those invited?", "Start"));
    if (isSure) actions.start(openSeats);
  };
  const move = async () => {
    const detail = "You leave this one, and get a new link to send to the others.";
    if (await confirmed("Start a new table?", "New table", detail)) actions.moveToNewTable();
  };
  return {
    title: isDeserted ? declined : `Waiting for ${vacant.length} more`,
    detail: [
      declined && !isDeserted && [declined, ". "],
      asked.length > 0 && [listed(asked), " may still accept. "],
      code && "Send a friend the link, or the code. ",
      whoStarts(actions),
    ],
    choices: [
      code && [codeText(code), linkBox("Invite link", joinAddress(code))],
      code && !mySeats.length && seatLink(code),
      starterToken && button("fill", "Start with bots", start("bots")),
      starterToken && canDrop && button("drop", "Start without them", start("drop")),
      !starterToken && button("move", "New table", move),
      isDeserted && newGame(),
    ],
  };
}

function whoStarts({ starterToken, keys }) {
  if (!starterToken) {
    return "Only the host can start early. If they have gone, one of you can open a new table.";
  }
  return !keys.host && !keys.isRematch && "The host has left, so you can start.";
}

function watching(game, { joinCode }) {
  const title = "You are watching";
  if (!hasOpenSeat(game))
    return { title, detail: "Every seat is spoken for. The game begins soon." };
  if (joinCode) return { title, detail: "A seat is still open.", choices: seatLink(joinCode) };
  const detail = "A seat is open. To take it, ask a player for the invite link or the code.";
  return { title, detail, choices: codeForm() };
}
