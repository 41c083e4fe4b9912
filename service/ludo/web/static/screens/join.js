// Where an invite link leads. Opening it takes no seat, so a link preview cannot either.

import { COLORS, badge } from "../board/shapes.js";
import { heldGames } from "../client/keyring.js";
import { joinGame } from "../game/actions.js";
import { h } from "../ui/dom.js";
import { myName, nameField } from "./name.js";

export async function joinScreen(code) {
  const held = heldGames().find(({ joinCode }) => joinCode === code);
  const onsubmit = (event) => {
    event.preventDefault();
    joinGame(code, myName());
  };
  return h(
    "form.card.narrow",
    { onsubmit },
    h(
      "p.parade",
      {},
      COLORS.map((color) => badge(color)),
    ),
    h("h1", {}, "You are invited"),
    h("p.code", {}, code.replace(/^\w{4}(?=\w)/, "$&-")),
    nameField({ "data-start": true }),
    h("button.primary.large", {}, "Take a seat"),
    held && h("a.button", { href: `#/game/${held.id}` }, "Return to this game"),
  );
}
