// Follows a finished game's rematch, so that what is offered is still true.

import { ignoring, send } from "../client/http.js";
import { keysOf, viewWith } from "../client/keyring.js";
import { Stream } from "../client/stream.js";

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
