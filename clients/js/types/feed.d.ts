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
export function readFeed(api: Api, store: Store, alarm: Alarm, options: FeedOptions): AsyncGenerator<FeedItem, void>;
export type FeedOptions = {
    event_types?: ((string & {}) | "game_created" | "game_started" | "rolled_for_start" | "turn_started" | "rolled" | "moved" | "turn_passed" | "seat_finished" | "seat_resigned" | "game_finished" | "game_aborted" | "seat_joined" | "seat_left" | "timed_out" | "seat_replaced" | "seat_resumed" | "rematch_created" | "last_round" | "game_voided" | "game_expired" | "game_deleted" | "player_banned" | "player_unbanned" | "player_deleted" | "seat_invited")[] | undefined;
    /**
     * Where to begin if nothing is stored. The default is `oldest`.
     */
    start?: "oldest" | "now" | undefined;
    /**
     * Where to begin, whatever is stored.
     */
    cursor?: string | undefined;
    /**
     * Each name has its own stored cursor.
     */
    name?: string | undefined;
    /**
     * With false, it ends once it has caught up.
     */
    wait?: boolean | undefined;
    signal?: AbortSignal | undefined;
};
import type { Api } from "../spec.js";
import type { Store } from "./storage.js";
import type { Alarm } from "./waiting.js";
import type { FeedItem } from "../spec.js";
