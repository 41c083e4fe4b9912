// Shows the screen that the address names. All of it is after the #, which no server logs.

import { sendStored } from "./device/requests.js";
import { upgradeStorage } from "./device/upgrade.js";
import { diceScreen } from "./screens/dice.js";
import { gameScreen } from "./screens/game.js";
import { homeScreen } from "./screens/home/home.js";
import { joinScreen } from "./screens/join.js";
import { showOutcomes } from "./screens/outcomes.js";
import { replayScreen } from "./screens/replay.js";
import { setupScreen } from "./screens/setup/setup.js";
import { showCalls } from "./ui/calls.js";
import { h, heading } from "./ui/dom.js";
import { clearNotice } from "./ui/notices.js";
import { explain } from "./ui/problems.js";

// Each takes the address's argument and a signal that fires when the screen is left.
const SCREENS = new Map([
  ["new", setupScreen],
  ["join", joinScreen],
  ["game", gameScreen],
  ["replay", replayScreen],
  ["dice", diceScreen],
]);

const main = document.querySelector("main");
let visit;

async function route() {
  visit?.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [, name, argument = ""] = location.hash.split("/");
  document.title = "Ludo";
  clearNotice();
  main.replaceChildren();
  const show = SCREENS.get(name) ?? homeScreen;
  const screen = await show(argument, signal).catch((error) => signal.aborted || failure(error));
  if (signal.aborted) return;
  main.replaceChildren(screen);
  scrollTo(0, 0);
  const first = screen.querySelector("[data-next]") ?? screen.querySelector("[data-start]");
  first?.focus({ preventScroll: true });
}

function failure(error) {
  return h(
    "section.card.narrow",
    {},
    heading("This cannot be shown"),
    h("p", {}, explain(error)),
    h("a.button.primary", { href: "#/" }, "Back to the start"),
  );
}

upgradeStorage();
showCalls();
showOutcomes();
addEventListener("hashchange", route);
route();
sendStored();
