// A search for strangers, which lasts while this screen is shown.

import { COLORS, badge } from "../board/shapes.js";
import { ignoring } from "../client/index.js";
import { getRulesets } from "../device/catalog.js";
import { checkTokens, heldGames } from "../device/keyring.js";
import { isPlayingOthers, mySeats, rivals } from "../device/standing.js";
import { CLAIM_MS, device } from "../device/storage.js";
import { actionsIn } from "../game/actions.js";
import { rulesTitle } from "../game/rules.js";
import { SEARCH_SECONDS, findStrangers } from "../game/search.js";
import { isOver, isVacant } from "../game/seats.js";
import { callToTurn } from "../game/sounds.js";
import { NOT_SHOWN_UP } from "../game/standing-words.js";
import { who } from "../game/words.js";
import { h, heading, refill } from "../ui/dom.js";
import { pause } from "../ui/pause.js";
import { explain } from "../ui/problems.js";
import { goToGame } from "./address.js";
import { myMode } from "./mode.js";
import { myName } from "./name.js";
import { USUAL_ARMS, myVariant } from "./variant.js";

export async function searchScreen(argument, signal) {
  const seatCount = /^[2-6]$/.test(argument) ? Number(argument) : 2;
  const arms = Math.max(seatCount, USUAL_ARMS);
  const rules = { preset: myMode(), ...myVariant(), arms };
  const title = rulesTitle(await getRulesets(), rules);
  const card = h("section.card.narrow");
  const button = (text, onclick) => h("button", { onclick }, text);
  const cancel = button("Cancel", () => location.replace("#/"));
  const looking = heading("");
  const showMissing = (count) =>
    refill(looking, seatCount === 2 ? "Looking for a player" : `Looking for ${count} more`);

  function showSearch() {
    const shapes = COLORS.slice(0, arms).map((color) => badge(color));
    const promise =
      seatCount === 2
        ? `If nobody comes within ${SEARCH_SECONDS} seconds, you play a bot.`
        : `Bots take the seats that are still open after ${SEARCH_SECONDS} seconds.`;
    const parade = h("p.parade.searching", {}, shapes);
    showMissing(seatCount - 1);
    refill(card, parade, looking, h("p.hint", {}, title), h("p", {}, promise), cancel);
  }

  function showEnd(why) {
    refill(card, heading("The search has stopped"), h("p", {}, why), again, cancel);
    again.focus();
  }
  const again = h("button.primary", { onclick: search }, "Search again");

  async function search() {
    showSearch();
    // Or a stranger who accepts a rematch later would wait for someone who is in another game.
    for (const held of withStrangers().filter(({ status }) => status === "waiting")) {
      if (!held.isSearch) actionsIn(held).abandon();
    }
    const claim = await claimSearch(signal);
    const onWaiting = ({ game }) => showMissing(game.seats.filter(isVacant).length);
    try {
      const wanted = { seat_count: seatCount, rules, name: myName() };
      const id = await findStrangers(wanted, { signal: claim, onWaiting });
      if (signal.aborted) return await checkTokens(id);
      callToTurn(id);
      goToGame(id);
    } catch (error) {
      if (!signal.aborted) showEnd(claim.aborted ? "It goes on in another tab." : explain(error));
    }
  }

  const current = await gameInPlay(signal);
  signal.throwIfAborted();
  if (!current) search();
  else {
    const { isAwaitingOther } = actionsIn(current);
    const why = isAwaitingOther
      ? NOT_SHOWN_UP
      : "If you start another, this one will be kept waiting.";
    const leave = () => {
      actionsIn(current).abandon();
      search();
    };
    refill(
      card,
      heading("You are still in a game"),
      h("p.players", {}, rivals(current).map(who)),
      h("p", {}, why),
      h("button.primary", { onclick: () => goToGame(current.id) }, "Back to that game"),
      button(`${isAwaitingOther ? "Leave" : "Resign"} it and search`, leave),
    );
  }
  return card;
}

const withStrangers = () =>
  heldGames()
    .filter(({ isMatchmade, isAbandoned }) => isMatchmade && !isAbandoned)
    .filter((held) => !isOver(held) && mySeats(held).length > 0);

async function gameInPlay(signal) {
  for (const { id } of withStrangers()) await checkTokens(id, signal).catch(ignoring("not_found"));
  return withStrangers().find(isPlayingOthers);
}

/**
 * Only the tab that asked last searches, or the player could be matched with themself. The signal
 * that it gives fires with `signal`, or when another tab asks.
 */
async function claimSearch(signal) {
  const [claim, id] = [new AbortController(), Math.random()];
  const check = () => (signal.aborted || device.read("searcher") !== id) && claim.abort();
  device.write("searcher", id);
  addEventListener("storage", check, { signal });
  signal.addEventListener("abort", check);
  await pause(CLAIM_MS);
  check();
  return claim.signal;
}
