// What the main panel says and offers, in each state of a game.

import { badge } from "../board/shapes.js";
import { copyButton } from "../ui/copy.js";
import { h } from "../ui/dom.js";
import { moveLabel, nameOf, seatOf, verdict, who } from "./words.js";

/** `{title, detail, choices}`. A choice marked `data-next` takes the focus. */
export function promptFor(game, board, actions, play) {
  if (game.status === "waiting") return waiting(game, actions);
  if (game.status === "active") return playing(game, board, actions, play);
  return over(game, actions);
}

export function linkBox(label, hash) {
  const address = h("span.address", {}, new URL(hash, location.href).href);
  return h(
    "div.link",
    { role: "group", "aria-label": label },
    address,
    copyButton("Copy", address),
  );
}

function waiting(game, actions) {
  const { host, joinCode } = actions.keys;
  const vacant = game.seats.filter((seat) => seat.kind === "open" || seat.status === "invited");
  const canInvite = joinCode && vacant.some((seat) => seat.kind === "open");
  const canDrop = !game.rules.teams && game.seats.length - vacant.length >= 2;
  const button = (id, text, onclick) => h("button", { id, onclick }, text);
  return {
    title: `Waiting for ${vacant.length} more`,
    detail: canInvite ? "Send a friend the link, or the code." : "It begins when all are seated.",
    choices: [
      canInvite && [
        h("p.code", {}, joinCode.replace(/.{4}/, "$&-")),
        linkBox("Invite link", `#/join/${joinCode}`),
      ],
      actions.mySeats.some((seat) => seat.status === "invited") &&
        h("button.primary", { id: "accept", onclick: () => actions.rematch() }, "Accept rematch"),
      host && button("fill", "Start with bots", () => actions.start("bots")),
      host && canDrop && button("drop", "Start without them", () => actions.start("drop")),
    ],
  };
}

function playing(game, board, actions, play) {
  const { turn } = game;
  const seat = seatOf(game, turn.color);
  const resumes = resumeButtons(actions);
  if (!actions.myTurn) {
    const doing = turn.phase === "roll" ? "To roll" : `To move ${turn.die}`;
    const detail = resumes.length ? "A bot is playing for you." : doing;
    return { title: [who(seat), "’s turn"], detail, choices: resumes };
  }
  const title =
    actions.mySeats.length > 1
      ? [who(seat), "’s turn"]
      : h("span.who", {}, badge(seat.color), "Your turn");
  if (turn.phase === "move") {
    const moves = turn.legal_moves.map((move) => moveButton(board, turn.color, move, play));
    return { title, detail: `You rolled ${turn.die}. Pick a piece.`, choices: [moves, resumes] };
  }
  const attributes = {
    id: "roll",
    "data-next": true,
    "aria-keyshortcuts": "R",
    onclick: play.roll,
  };
  const roll = h(`button.roll.${turn.color}`, attributes, "Roll");
  return { title, detail: rollAdvice(game, seat), choices: [roll, resumes] };
}

function rollAdvice({ turn, rules }, seat) {
  const isInYard = seat.pieces.every(({ zone }) => zone === "yard" || zone === "home");
  if (!isInYard) return turn.sixes ? "A six: roll again." : "Roll the die.";
  const tries = turn.tries_left ? ` Tries left: ${turn.tries_left}.` : "";
  return `Roll ${rules.entry_rolls.join(" or ")} to bring a piece out.${tries}`;
}

function moveButton(board, color, move, play) {
  const { piece } = move;
  const label = moveLabel(board, move);
  return h(
    "button.move",
    {
      id: `move-${piece}`,
      "data-next": true,
      "aria-label": `Piece ${piece + 1}: ${label}`,
      "aria-keyshortcuts": piece + 1,
      onclick: () => play.move(piece),
      onfocus: () => play.preview(piece),
      onpointerenter: () => play.preview(piece),
    },
    badge(color, piece + 1),
    label,
  );
}

export function resumeButtons(actions) {
  const { mySeats } = actions;
  const button = (seat) =>
    h(
      "button.primary",
      { id: `resume-${seat.color}`, "data-next": true, onclick: () => actions.resume(seat.color) },
      mySeats.length > 1 ? `Resume as ${nameOf(seat)}` : "Take my seat back",
    );
  return mySeats.filter(({ replaced, status }) => replaced && status === "playing").map(button);
}

function over(game, actions) {
  const { mySeats } = actions;
  const hasWon = mySeats.length === 1 && game.winners.includes(mySeats[0].color);
  const label = game.rematch_id ? "Accept rematch" : "Rematch";
  const result = hasWon ? "Well played!" : "The game is over.";
  return {
    title: game.winners.length ? verdict(game) : "Ended early",
    detail: game.rematch_id ? "A rematch is on offer." : result,
    choices: [
      mySeats.length > 0
        ? h("button.primary", { id: "rematch", onclick: () => actions.rematch() }, label)
        : game.rematch_id && h("a.button", { href: `#/game/${game.rematch_id}` }, "Watch rematch"),
      h("a.button", { id: "new-game", href: "#/new" }, "New game"),
    ],
  };
}
