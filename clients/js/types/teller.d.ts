export class Teller {
    /**
     * @param {(game: Game, position: Position) => Promise<void>} onTold
     * @param {(error: unknown) => void} onFailure After it, nothing more is told.
     */
    constructor(onTold: (game: Game, position: Position) => Promise<void>, onFailure: (error: unknown) => void);
    get hasListeners(): boolean;
    /** @param {(change: Change) => unknown} listener */
    listen(listener: (change: Change) => unknown): () => undefined;
    /** @param {Change} change @param {Position} position */
    add({ game, events, rewoundTo }: Change, position: Position): void;
    /** Waits for the listeners, and throws what one has thrown. */
    finish(): Promise<void>;
    #private;
}
import type { Change } from "./follower.js";
import type { Position } from "./follower.js";
import type { Game } from "../spec.js";
