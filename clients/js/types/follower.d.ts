export function isOver({ status }: Game): boolean;
export class Follower {
    /** @param {Http} http @param {Game} game @param {FollowOptions} options */
    constructor(http: Http, game: Game, options: FollowOptions);
    path: string;
    cursor: number;
    isOver: boolean;
    /** @returns {Position} */
    get position(): Position;
    get isClosed(): boolean;
    close(): void;
    /**
     * Takes in the reply to an action, or a live update.
     * @param {ActionResult} message
     * @param {{ atLeast?: number, isFirst?: boolean }} [source] `atLeast` is a version that the game
     *   had before the message was made. Below that it has been rewound, and above it is only late.
     */
    take({ game, events }: ActionResult, { atLeast, isFirst }?: {
        atLeast?: number;
        isFirst?: boolean;
    }): Promise<void | undefined>;
    /** Reads the game as it is now. */
    catchUp(): Promise<void | undefined>;
    #private;
}
export type Change = {
    /**
     * As it is now.
     */
    game: Game;
    /**
     * Those since the last change, if any.
     */
    events: Event[];
    /**
     * Set if the service has lost the events after this `seq`.
     */
    rewoundTo?: number | undefined;
};
/**
 * The last event that was seen, and a mark for each of the latest, to know them again.
 */
export type Position = {
    cursor: number;
    marks?: string[];
};
/**
 * The last event that was seen, and a mark for each of the latest, to know them again.
 */
export type Emote = {
    color: SeatColor;
    emote: string;
};
export type FollowOptions = {
    onChange: (change: Change) => void;
    onEmote?: ((emote: Emote) => void) | undefined;
    /**
     * The game is gone or damaged.
     */
    onError?: ((error: import("./errors.js").LudoError) => void) | undefined;
    /**
     * Whether to go on asking about a game that is long over.
     */
    expectsMore?: (() => boolean) | undefined;
    /**
     * With false, it uses long polls.
     */
    stream?: boolean | undefined;
    /**
     * By default, the game's version.
     */
    position?: Position | undefined;
    /**
     * Closes it.
     */
    signal?: AbortSignal | undefined;
};
import type { Game } from "../spec.js";
import type { ActionResult } from "../spec.js";
import type { Http } from "./http.js";
import type { Event } from "../spec.js";
import type { SeatColor } from "../spec.js";
