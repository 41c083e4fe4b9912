// An app's feed, read from where it was left.

/** @import { Api, FeedItem } from "../spec.js" */
/** @import { Alarm } from "./waiting.js" */
/** @import { Store } from "./storage.js" */

import { mayPass } from "./http.js";

const OUTAGE_SECONDS = 8;
const WAIT_SECONDS = 25;
const PAGE = 200;

/**
 * @typedef {object} FeedOptions
 * @property {FeedItem["type"][]} [event_types]
 * @property {"oldest" | "now"} [start] Where to begin if nothing is stored. The default is `oldest`.
 * @property {string} [cursor] Where to begin, whatever is stored.
 * @property {string} [name] Each name has its own stored cursor.
 * @property {boolean} [wait] With false, it ends once it has caught up.
 * @property {AbortSignal} [signal]
 */

/**
 * An item counts as handled once the next one is asked for.
 * @param {Api} api @param {Store} store @param {Alarm} alarm @param {FeedOptions} options
 * @returns {AsyncGenerator<FeedItem, void>}
 */
export async function* readFeed(api, store, alarm, options) {
  const { event_types, start, wait = true, signal, name: label, cursor: given, ...rest } = options;
  const unknown = Object.keys(rest);
  if (unknown.length) throw new TypeError(`The feed has no option ${unknown.join(", ")}.`);
  const name = `feed.${label ?? [...(event_types ?? ["all"])].sort().join(",")}`;
  const stored = given ? undefined : await store.read(name);
  let cursor = given ?? stored?.cursor ?? (start === "now" ? "now" : undefined);
  // Of the page at the cursor, whose order can differ when it is read again.
  const handled = new Set(stored?.handled);
  for (;;) {
    // `now` must become a cursor at once, or a retry would mean a later time.
    const seconds = wait && cursor !== "now" ? WAIT_SECONDS : 0;
    const query = { cursor, event_types, limit: PAGE, wait: seconds };
    const page = await api.readFeed(query, { signal }).catch(async (error) => {
      if (!wait || !mayPass(error)) throw error;
      await alarm.sleep((error.retryAfter ?? OUTAGE_SECONDS) * 1000, signal);
    });
    if (!page) continue;
    for (const item of page.items.filter((item) => !handled.has(idOf(item)))) {
      yield item;
      handled.add(idOf(item));
      await store.write(name, { cursor, handled: [...handled] });
    }
    for (const item of page.items) handled.delete(idOf(item));
    cursor = page.next_cursor;
    await store.write(name, { cursor, handled: [...handled] });
    if (!wait && !page.has_more) return;
  }
}

/**
 * Invitations share a `seq`, as two events can after a rewind. A player's items have none.
 * @param {FeedItem} item
 */
const idOf = ({ game_id, player_id, seq, type, color, at }) =>
  `${game_id ?? player_id} ${seq} ${type} ${color} ${at}`;
