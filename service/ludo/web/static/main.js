// Shows the screen that the address names. All of it is after the #, which no server logs.

import { sendStored } from "./client/outbox.js";
import { gameScreen } from "./screens/game.js";
import { homeScreen } from "./screens/home.js";
import { joinScreen } from "./screens/join.js";
import { setupScreen } from "./screens/setup.js";
import { showCalls } from "./ui/calls.js";
import { h } from "./ui/dom.js";
import { clearProblem } from "./ui/notices.js";

// Each takes the address's argument and a signal that fires when the screen is left.
const SCREENS = new Map([
  ["new", setupScreen],
  ["join", joinScreen],
  ["game", gameScreen],
]);

const main = document.querySelector("main");
let visit;

async function route() {
  visit?.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [, name, argument = ""] = location.hash.split("/");
  document.title = "Ludo";
  clearProblem();
  main.replaceChildren();
  const screen = await (SCREENS.get(name) ?? homeScreen)(argument, signal).catch(failure);
  if (signal.aborted) return;
  main.replaceChildren(screen);
  scrollTo(0, 0);
  const first = screen.querySelector("[data-next]") ?? screen.querySelector("[data-start]");
  first?.focus({ preventScroll: true });
}

function failure(problem) {
  return h(
    "section.card.narrow",
    {},
    h("h1", { tabindex: -1, "data-start": true }, "This cannot be shown"),
    h("p", {}, problem.message),
    h("a.button.primary", { href: "#/" }, "Back to the start"),
  );
}

showCalls();
addEventListener("hashchange", route);
route();
sendStored();
