// An app's feed, read from where it was left.

/** @import { Api, FeedItem } from "../spec.js" */
/** @import { Store } from "./storage.js" */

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
 * @param {Api} api @param {Store} store @param {FeedOptions} options
 * @returns {AsyncGenerator<FeedItem, void>}
 */
export async function* readFeed(api, store, options) {
  const { event_types, start, wait = true, signal } = options;
  const name = `feed.${options.name ?? [...(event_types ?? ["all"])].sort().join(",")}`;
  const stored = options.cursor ? undefined : await store.read(name);
  let cursor = options.cursor ?? stored?.cursor ?? (start === "now" ? "now" : undefined);
  // Of the page at the cursor, whose order can differ when it is read again.
  const handled = new Set(stored?.handled);
  const patience = { signal, ...(wait && { retrySeconds: Infinity }) };
  for (;;) {
    // `now` must become a cursor at once, or a retry would mean a later time.
    const seconds = wait && cursor !== "now" ? WAIT_SECONDS : 0;
    const page = await api.readFeed({ cursor, event_types, limit: PAGE, wait: seconds }, patience);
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

/** After a rewind, one `seq` can name two events. @param {FeedItem} item */
const idOf = ({ game_id, seq, at }) => `${game_id} ${seq} ${at}`;
