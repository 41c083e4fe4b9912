// Merges a game's stream with the replies to this device's actions, so each event comes once.

import { outbox } from "./outbox.js";
import { Stream } from "./stream.js";

/**
 * Calls `onUpdate(game, events)` for all that follows `cursor`, and `onRewind(game)` if the
 * service has lost events that were already shown. The other options are those of `Stream`.
 */
export function follow({ gameId, cursor, onUpdate, onRewind, signal, ...options }) {
  const stream = new Stream({ gameId, cursor: () => cursor, onMessage, signal, ...options });

  function advance({ game, events }) {
    const fresh = events.filter(({ seq }) => seq > cursor);
    cursor = fresh.at(-1)?.seq ?? cursor;
    onUpdate(game, fresh);
  }

  function onMessage(message, openedAt) {
    const { version } = message.game;
    if (version >= cursor) return advance(message);
    if (version < openedAt) {
      cursor = version;
      onRewind(message.game);
    }
    // Otherwise either replies have overtaken the stream or the game has gone back. A new
    // connection's first message tells which.
    stream.reconnect();
  }

  function onReply({ detail: { reply } }) {
    const { game, events } = reply;
    if (game.id !== gameId || game.version <= cursor) return;
    const followsOn = events[0]?.seq === cursor + 1 && events.at(-1).seq === game.version;
    if (followsOn) advance(reply);
    else stream.reconnect();
  }

  outbox.addEventListener("reply", onReply, { signal });
  outbox.addEventListener("refusal", () => stream.reconnect(), { signal });
}
