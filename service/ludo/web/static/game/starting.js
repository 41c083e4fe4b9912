// The ways into a game: creating one, joining one, and searching for a stranger.

import { hasSeat, heldGames } from "../device/keyring.js";
import { isLeaving, perform } from "../device/requests.js";

export const SEARCH_SECONDS = 15;
const SEARCH_MS = SEARCH_SECONDS * 1000;

// A bot's step comes about as often as one takes to show.
const PACE = { auto_move: true, bot_delay_ms: 650 };

// A stranger who was gone before the game began costs the other one clock, and nobody loses.
const STRANGERS_CLOCK = { seconds: 30, no_show: "abort" };

export function createGame(settings) {
  perform({ path: "v1/games", body: { ...PACE, ...settings }, opens: true });
}

export function joinGame(gameId, joinCode, name) {
  const body = { join_code: joinCode, name };
  perform({ path: "v1/games/join", body, opens: true, facts: { joinCode }, sameAs: gameId });
}

/** One search at a time, or the player would be matched with themself. */
export function findStrangers(seatCount, rules, name) {
  const isSearching = ({ id, isSearch, status, seenAt }) =>
    isSearch &&
    status === "waiting" &&
    Date.now() - seenAt < SEARCH_MS &&
    hasSeat(id) &&
    !isLeaving(id);
  const search = heldGames().find(isSearching);
  if (search) return location.assign(`#/game/${search.id}`);
  const body = {
    ...PACE,
    seat_count: seatCount,
    rules,
    clock: STRANGERS_CLOCK,
    bots_after_seconds: SEARCH_SECONDS,
    name,
  };
  const facts = { isSearch: true, isMatchmade: true };
  // One that began much later would seat a stranger opposite someone who has gone.
  const giveUpAt = Date.now() + SEARCH_MS;
  perform({ path: "v1/matchmaking", body, opens: true, facts, sameAs: "search", giveUpAt });
}
