// The first screen.

import { BoardView } from "../../board/view.js";
import { getBoard, getRulesets } from "../../device/catalog.js";
import { codeForm } from "../../game/codes.js";
import { createGame, findStranger } from "../../game/starting.js";
import { h } from "../../ui/dom.js";
import { modeField, myMode } from "../mode.js";
import { myGames } from "./my-games.js";
import { myName, nameField } from "../name.js";

const PICTURED = {
  red: [-1, 4, 21, 53],
  green: [-1, -1, 15, 56],
  yellow: [-1, 8, 8, 19],
  blue: [-1, -1, 2, 52],
};

export async function homeScreen(_, signal) {
  const [board, rulesets] = await Promise.all([getBoard(6), getRulesets()]);
  const playWith = (...others) =>
    createGame({ seats: [{ name: myName() }, ...others], rules: { preset: myMode() } });
  const bot = { kind: "bot" };
  const quickStart = { "data-start": true, onclick: () => playWith(bot, bot, bot) };
  return h(
    "div.welcome",
    {},
    h(
      "div.pitch",
      {},
      h("h1", {}, "Roll a six.", h("br"), "Race them home."),
      h("p.lead", {}, "Play bots, friends or a stranger. No account needed."),
      modeField(rulesets),
      h("button.primary.large", quickStart, "Play against bots"),
      h(
        "div.row",
        {},
        h("button", { onclick: () => playWith({ kind: "open" }) }, "Invite a friend"),
        h("button", { onclick: () => findStranger(myMode(), myName()) }, "Play a stranger"),
        h("a.button", { href: "#/new" }, "Custom game"),
      ),
      h("div.fields", {}, nameField(), codeForm()),
      myGames(rulesets, signal),
    ),
    picture(board),
  );
}

function picture(board) {
  const view = new BoardView(board, { safe_squares: true, pieces: 4 });
  const seat = ([color, steps]) => ({ color, pieces: steps.map((progress) => ({ progress })) });
  view.pieces.show(Object.entries(PICTURED).map(seat));
  return view.element;
}
