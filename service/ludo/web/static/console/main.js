// Shows the screen that the address names, or the sign-in if this tab has no key.

import { h } from "../ui/dom.js";
import { clearNotice, showNotice } from "../ui/notices.js";
import { gameScreen } from "./games/game.js";
import { gamesScreen } from "./games/list.js";
import { ladderScreen, laddersScreen } from "./ladders.js";
import { overviewScreen } from "./overview/overview.js";
import { card, screen } from "./parts/layout.js";
import { explain } from "./parts/problems.js";
import { playersScreen } from "./players/list.js";
import { playerScreen } from "./players/player.js";
import { queuesScreen } from "./queues/list.js";
import { queueScreen } from "./queues/queue.js";
import { session, signedIn, signOut } from "./session.js";
import { settingsScreen } from "./settings.js";
import { signInScreen } from "./sign-in.js";
import { webhookScreen, webhooksScreen } from "./webhooks.js";

// For `#/SECTION` and for `#/SECTION/ID`. Each screen takes a visit, which `route` makes.
const SECTIONS = new Map([
  ["", [overviewScreen]],
  ["players", [playersScreen, playerScreen]],
  ["games", [gamesScreen, gameScreen]],
  ["queues", [queuesScreen, queueScreen]],
  ["ladders", [laddersScreen, ladderScreen]],
  ["webhooks", [webhooksScreen, webhookScreen]],
  ["settings", [settingsScreen]],
]);

const main = document.querySelector("main");
const menu = document.getElementById("menu");
let leaving;

/** With `isRedraw`, the screen stays until its new self is ready, and keeps its scroll and focus. */
async function route(isRedraw = false) {
  leaving?.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const [, path, search] = location.hash.match(/^#?\/?([^?]*)(.*)/);
  const [section, id, part] = path.split("/").map(decoded);
  const visit = {
    id,
    part,
    query: Object.fromEntries(new URLSearchParams(search)),
    signal,
    /** Tells of a change, and shows it: here, or at `href`. Whoever has moved on is only told. */
    async done(news, href) {
      if (href && !signal.aborted) history.replaceState(null, "", href);
      if (!signal.aborted) await route(!href);
      if (news) showNotice(news);
    },
  };

  clearNotice();
  showMenu(section);
  if (!isRedraw) main.replaceChildren(h("p.hint.loading", {}, "Loading…"));
  const show = signedIn() ? (SECTIONS.get(section)?.[id ? 1 : 0] ?? nowhere) : signInScreen;
  const element = await show(visit).catch((error) => signal.aborted || failure(error));
  if (signal.aborted) return;
  const focused = isRedraw && document.activeElement.id;
  main.replaceChildren(element);
  document.title = `${element.dataset.title} · Ludo console`;
  if (!isRedraw) scrollTo(0, 0);
  const first = document.getElementById(focused || "key") ?? main.querySelector("[data-start]");
  first?.focus({ preventScroll: true });
}

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function showMenu(section) {
  menu.hidden = !signedIn();
  document.getElementById("app-name").textContent = signedIn()?.appName ?? "";
  for (const link of menu.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === `#/${section}` ? "page" : null;
  }
}

const nowhere = async () =>
  screen({ title: "No such screen" }, card(null, h("p", {}, "Choose one from the menu.")));

function failure(error) {
  const again = h("button", { onclick: () => route() }, "Try again");
  return screen(
    { title: "This cannot be shown" },
    card(null, h("p", {}, explain(error)), h("div.row", {}, again)),
  );
}

document.getElementById("sign-out").addEventListener("click", () => signOut());
session.addEventListener("change", () => {
  document.querySelector("dialog")?.close();
  route();
});
// A change of filter changes only the query.
const pathOf = (url) => new URL(url).hash.split("?")[0];
addEventListener("hashchange", ({ oldURL, newURL }) => route(pathOf(oldURL) === pathOf(newURL)));
// The browser may have kept this page, and its key, from before a sign-out.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
route();
