// The first screen.

import { BoardView } from "../board/view.js";
import { getBoard } from "../client/catalog.js";
import { forgetExpired, heldGames } from "../client/keyring.js";
import { createGame } from "../game/actions.js";
import { who } from "../game/words.js";
import { h } from "../ui/dom.js";
import { myName, nameField } from "./name.js";

const LISTED_GAMES = 3;
const PICTURED = {
  red: [-1, 4, 21, 53],
  green: [-1, -1, 15, 56],
  yellow: [-1, 8, 8, 19],
  blue: [-1, -1, 2, 52],
};

export async function homeScreen() {
  forgetExpired();
  const playWith = (...others) => createGame({ seats: [{ name: myName() }, ...others] });
  const bot = { kind: "bot" };
  const quickStart = { "data-start": true, onclick: () => playWith(bot, bot, bot) };
  return h(
    "div.welcome",
    {},
    h(
      "div.pitch",
      {},
      h("h1", {}, "Roll a six.", h("br"), "Race them home."),
      h("p.lead", {}, "Play bots, the people beside you, or friends anywhere. No account needed."),
      h("button.primary.large", quickStart, "Play against bots"),
      h(
        "div.row",
        {},
        h("button", { onclick: () => playWith({ kind: "open" }) }, "Invite a friend"),
        h("a.button", { href: "#/new" }, "Custom game"),
      ),
      h("div.fields", {}, nameField(), codeForm()),
      unfinishedGames(),
    ),
    await picture(),
  );
}

function codeForm() {
  const input = h("input", {
    required: true,
    pattern: ".*[A-Za-z0-9].*",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    placeholder: "H7KM-3WXA",
  });
  const onsubmit = (event) => {
    event.preventDefault();
    location.assign(`#/join/${input.value.replace(/[^a-z0-9]/gi, "").toUpperCase()}`);
  };
  return h("form", { onsubmit }, h("label.field", {}, "Join code", input), h("button", {}, "Join"));
}

function unfinishedGames() {
  const games = heldGames()
    .filter(({ status }) => status === "waiting" || status === "active")
    .sort((a, b) => b.seenAt - a.seenAt)
    .slice(0, LISTED_GAMES);
  const link = ({ id, players }) => h("a.button", { href: `#/game/${id}` }, players.map(who));
  return games.length > 0 && h("section.unfinished", {}, h("h2", {}, "Carry on"), games.map(link));
}

async function picture() {
  const view = new BoardView(await getBoard(6), { safe_squares: true, pieces: 4 });
  const seat = ([color, steps]) => ({ color, pieces: steps.map((progress) => ({ progress })) });
  view.pieces.show(Object.entries(PICTURED).map(seat));
  return view.element;
}
