// Tells the player what happens in their other games, and takes them to one whose clock has begun.

import { heldGames, keyring, markShown, stageShown } from "../device/keyring.js";
import { isListed, isMyTurn, isPlayingOthers, rivals, stageOf } from "../device/standing.js";
import { device } from "../device/storage.js";
import { callToTurn } from "../game/sounds.js";
import { names, standing, titleOf } from "../game/standing-words.js";
import { h } from "../ui/dom.js";
import { announce, clearNotice, showNotice } from "../ui/notices.js";
import { goToGame, shownId } from "./address.js";

/** The latest notice's line, and the game that it is about. */
let noticed;

export function showNews() {
  // After whatever asked for the change, which may itself open the game.
  keyring.addEventListener("change", () => queueMicrotask(update));
  document.addEventListener("visibilitychange", update);
}

function update() {
  if (document.hidden) return;
  const games = heldGames().filter(({ players }) => players);
  const onScreen = games.find(({ id }) => id === shownId());
  if (onScreen) {
    markShown(onScreen.id, stageOf(onScreen));
    takeNews(onScreen);
  }
  for (const held of games.filter((each) => each !== onScreen && isListed(each))) {
    if (isOnClock(held) && stageShown(held.id) !== "active") {
      // Now or never, or the end of the game on screen would be snatched away.
      markShown(held.id, "active");
      if (!onScreen || !isOnClock(onScreen)) return takeTo(held);
    }
    // A finished game's screen tells of its own rematch.
    if (held.id !== onScreen?.rematchId) tell(held);
    else if (takeNews(held) && stageOf(held) === "done") markShown(held.id, "done");
  }
}

const isOnClock = (held) => held.clock && isPlayingOthers(held);

function takeTo(held) {
  const why = () => showNotice("Your game with ", names(rivals(held)), " has begun.");
  if (!held.isSearch) addEventListener("hashchange", why, { once: true });
  callToTurn(held.id);
  goToGame(held.id, ["search"]);
}

/** The line to tell, false if the change is no news, and undefined if nothing has changed. */
function takeNews(held) {
  const { words, isNews } = standing(held);
  const line = h("span", {}, titleOf(held), ": ", words, ". ");
  // A turn that follows a timeout is a new one, though no other may have been seen between.
  const timeouts = isMyTurn(held) && held.players.map((seat) => seat.timeouts);
  const told = String([line.textContent, timeouts]);
  if (device.read(`told.${held.id}`) === told) return undefined;
  device.write(`told.${held.id}`, told);
  return Boolean(isNews) && line;
}

function tell(held) {
  const line = takeNews(held);
  if (line === undefined) return;
  if (noticed?.id === held.id && noticed.line.isConnected) clearNotice(); // it is no longer true
  // Bots do not mind waiting, unless there is a clock.
  if (!line || !(rivals(held).length || held.isRematch || held.clock)) return;
  if (isMyTurn(held)) callToTurn(held.id);
  if (document.querySelector(".my-games")) return announce(line.textContent);
  noticed = { id: held.id, line };
  showNotice(line, h("a", { href: `#/game/${held.id}` }, "Open it"));
}
