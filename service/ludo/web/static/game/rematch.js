// Links a finished game to its rematch: its tokens work there, and its offer must stay true.

import { ignoring, send } from "../client/http.js";
import { hasSeat, heldGames, keep, keysOf, note, viewWith } from "../client/keyring.js";
import { Stream } from "../client/stream.js";

const RECENT_GAMES = 5;

/** For someone who reaches a rematch by a link, and would otherwise be offered a second seat. */
export async function inheritTokens(game, signal) {
  if (hasSeat(game.id)) return;
  const findParent = () => heldGames().find(({ rematchId }) => rematchId === game.id);
  // A rematch does not name the game before it, and this device may not have seen the offer.
  if (!findParent() && game.seats.some(({ status }) => status === "invited")) {
    const candidates = heldGames().filter(({ id, rematchId }) => hasSeat(id) && !rematchId);
    for (const { id } of candidates.slice(0, RECENT_GAMES)) {
      await send({ path: `v1/games/${id}` }, signal).then(note, ignoring("not_found"));
    }
  }
  if (findParent()) keep({ game }, findParent().id);
}

/** Calls `onChange` with `{game, colors}`, the seats that this device has in it, or `{isGone}`. */
export async function followRematch({ id, rematch_id: gameId }, onChange, signal) {
  const onGone = () => onChange({ isGone: true });
  let latest = await send({ path: `v1/games/${gameId}` }, signal).catch(ignoring("not_found"));
  if (!latest) return onGone();
  let seating;

  async function onMessage({ game }) {
    latest = game;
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

  await onMessage({ game: latest });
  signal.throwIfAborted();
  // Whatever fails here also ends the stream, which then says so.
  const onStreamed = (message) => onMessage(message).catch(() => {});
  new Stream({ gameId, cursor: () => latest.version, onMessage: onStreamed, onGone, signal });
}
