/**
 * @typedef {object} ClientOptions
 * @property {import("./storage.js").Storage} [storage] By default, nothing outlives the process.
 * @property {boolean} [stream] With false, games are followed by long polls.
 * @typedef {import("./http.js").HttpOptions & ClientOptions} LudoOptions
 */
/** A client of one Ludo service: a player's device, or with `key` an app's backend. */
export class Ludo {
    /** @param {LudoOptions} options */
    constructor(options: LudoOptions);
    /** Every operation of the API, by its `operationId`. */
    api: import("../spec.js").Api;
    /** For an app that keeps its own tokens and tables. */
    outbox: Outbox;
    /**
     * Signs in as this device's guest of the app, who is created with `fields` the first time.
     * @param {string | null} appId With null, a guest of no app.
     * @param {Pick<CreatePlayerRequest, "name">} [fields]
     * @returns {Promise<Player>}
     */
    guest(appId: string | null, fields?: Pick<CreatePlayerRequest, "name">): Promise<Player>;
    /** With a player token that your backend got. @param {string} token */
    signIn(token: string): Promise<Player>;
    /** Waits until the game has begun. @param {MatchmakingRequest} wanted @param {SearchOptions} [options] */
    search(wanted: MatchmakingRequest, options?: SearchOptions): Promise<import("./table.js").Table>;
    /** @param {CreateGameRequest} [settings] */
    create(settings?: CreateGameRequest): Promise<import("./table.js").Table>;
    /** @param {string} code A join code or a party code, as it was typed. @param {Omit<JoinRequest, "join_code">} [fields] */
    join(code: string, fields?: Omit<JoinRequest, "join_code">): Promise<import("./table.js").Table>;
    /**
     * Opens a game by its id, to play the seats that you have in it or else to watch.
     * @param {string} gameId
     * @param {{ token?: string, after?: number }} [options] A seat token that you were given, and the
     *   last event that you have already seen.
     */
    open(gameId: string, options?: {
        token?: string;
        after?: number;
    }): Promise<import("./table.js").Table>;
    /** Finishes the requests that an earlier process left, and opens its games, newest first. */
    resume(): Promise<import("./table.js").Table[]>;
    /** The events of all the app's games, for `for await`. @param {FeedOptions} [options] */
    feed(options?: FeedOptions): AsyncGenerator<import("../spec.js").FeedItem, void, any>;
    /** For an app that keeps its own tokens and tables. @param {Game} game @param {FollowOptions} options */
    follow(game: Game, options: FollowOptions): Follower;
    /** Reconnects at once. Call it when a native app returns to the foreground. */
    wake(): void;
    /** Closes every table, and cancels every search. */
    close(): void;
    #private;
}
export type ClientOptions = {
    /**
     * By default, nothing outlives the process.
     */
    storage?: import("./storage.js").Storage | undefined;
    /**
     * With false, games are followed by long polls.
     */
    stream?: boolean | undefined;
};
export type LudoOptions = import("./http.js").HttpOptions & ClientOptions;
import { Outbox } from "./outbox.js";
import type { CreatePlayerRequest } from "../spec.js";
import type { Player } from "../spec.js";
import type { MatchmakingRequest } from "../spec.js";
import type { SearchOptions } from "./search.js";
import type { CreateGameRequest } from "../spec.js";
import type { JoinRequest } from "../spec.js";
import type { FeedOptions } from "./feed.js";
import type { Game } from "../spec.js";
import type { FollowOptions } from "./follower.js";
import { Follower } from "./follower.js";
