// Links a finished game to its rematch: its tokens work there, and its offer must stay true.

import { ignoring } from "../client/index.js";
import { hasSeat, heldGames, keep, keysOf, note, viewWith } from "../device/keyring.js";
import { ludo } from "../device/service.js";

const RECENT_GAMES = 5;

/** For someone who reaches a rematch by a link, and would otherwise be offered a second seat. */
export async function inheritTokens(game, signal) {
  if (hasSeat(game.id)) return;
  const findParent = () => heldGames().find(({ rematchId }) => rematchId === game.id);
  // A rematch does not name the game before it, and this device may not have seen the offer.
  if (!findParent() && game.seats.some(({ status }) => status === "invited")) {
    const candidates = heldGames().filter(({ id, rematchId }) => hasSeat(id) && !rematchId);
    for (const { id } of candidates.slice(0, RECENT_GAMES)) {
      await ludo.api.getGame(id, {}, { signal }).then(note, ignoring("not_found"));
    }
  }
  if (findParent()) keep({ game }, findParent().id);
}

/** Calls `onChange` with `{game, colors}`, the seats that this device has in it, or `{isGone}`. */
export async function followRematch({ id, rematch_id: gameId }, onChange, signal) {
  const onGone = () => onChange({ isGone: true });
  const first = await ludo.api.getGame(gameId, {}, { signal }).catch(ignoring("not_found"));
  if (!first) return onGone();
  let seating;

  async function onMessage({ game }) {
    const now = String([game.status, game.seats.map(({ kind, status }) => [kind, status])]);
    if (now === seating) return;
    seating = now;
    // Only a token can tell whether a seat is still ours, or that of someone who took it over.
    const colors = [];
    for (const [color, token] of Object.entries({ ...keysOf(id).seats, ...keysOf(gameId).seats })) {
      if (await viewWith(gameId, token, signal)) colors.push(color);
    }
    if (now === seating) onChange({ game, colors });
  }

  await onMessage({ game: first });
  signal.throwIfAborted();
  // Whatever fails here also ends the stream, which then says so.
  const onStreamed = (change) => onMessage(change).catch(() => {});
  ludo.follow(first, { onChange: onStreamed, onError: onGone, signal });
}
