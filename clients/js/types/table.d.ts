/** @typedef {Pick<SeatActionRequest, "color" | "external_id" | "player_id">} SeatChoice */
/** One game, kept up to date until it is over or closed, and the actions of your seats in it. */
export class Table {
    /** Tables come from `Ludo`. @param {Tables} tables @param {Held} held @param {Game} game @param {Position} position */
    constructor(tables: Tables, held: Held, game: Game, position: Position);
    id: string;
    /** The game as it is now. */
    game: Game;
    /** The seats that you play. */
    get colors(): SeatColor[];
    /** The turn, if it is yours to play. */
    get myTurn(): Turn | undefined;
    get isOver(): boolean;
    /**
     * The first call comes at once, with the events that no listener has had yet.
     * An async listener is awaited before the next change. Returns a function that removes it.
     * @param {(change: Change) => unknown} listener
     */
    onChange(listener: (change: Change) => unknown): () => undefined;
    /** @param {(emote: Emote) => void} listener */
    onEmote(listener: (emote: Emote) => void): () => undefined;
    /** The game was deleted, has expired or is damaged. @param {(error: LudoError) => void} listener */
    onError(listener: (error: LudoError) => void): () => undefined;
    /**
     * Waits until the condition holds. Throws if the table closes first.
     * @param {(game: Game) => unknown} condition @param {{ signal?: AbortSignal }} [options]
     */
    until(condition: (game: Game) => unknown, { signal }?: {
        signal?: AbortSignal;
    }): Promise<Game>;
    /**
     * Plays your seats to the end, and gives the finished game.
     * @param {(turn: Turn, game: Game) => Move | number | Promise<Move | number>} choose
     * @param {{ signal?: AbortSignal }} [options]
     */
    play(choose: (turn: Turn, game: Game) => Move | number | Promise<Move | number>, { signal }?: {
        signal?: AbortSignal;
    }): Promise<Game>;
    /** A `version_conflict` means that the game had moved on. @param {RollRequest} [fields] */
    roll(fields?: RollRequest): Promise<Game>;
    /**
     * @param {Move | number} move One of `turn.legal_moves`, or its piece.
     * @param {Partial<MoveRequest>} [fields] A piece that has several moves needs `die`.
     */
    move(move: Move | number, fields?: Partial<MoveRequest>): Promise<Game>;
    /** @param {SeatActionRequest} [fields] */
    resign(fields?: SeatActionRequest): Promise<Game>;
    /** From the bot that replaced you. @param {SeatActionRequest} [fields] */
    takeSeatBack(fields?: SeatActionRequest): Promise<Game>;
    /** Takes up an invitation to this game. @param {SeatActionRequest} [fields] */
    accept(fields?: SeatActionRequest): Promise<Game>;
    /** Before the start, so it never forfeits. @param {SeatActionRequest} [fields] */
    leave(fields?: SeatActionRequest): Promise<Game>;
    /** @param {StartRequest} fields */
    start(fields: StartRequest): Promise<Game>;
    abort(): Promise<Game>;
    /** It is not retried, since it would be pointless when late. @param {string} emote @param {SeatChoice} [seat] */
    emote(emote: string, seat?: SeatChoice): Promise<void>;
    /** Offers a rematch or accepts one, and gives its table. @param {SeatChoice} [seat] By default, all of yours. */
    rematch(seat?: SeatChoice): Promise<Table>;
    /** Waits, after the game, until someone has asked for a rematch. @param {{ signal?: AbortSignal }} [options] */
    rematchOffered({ signal }?: {
        signal?: AbortSignal;
    }): Promise<void>;
    /** Checks the finished game's dice against what this table saw. Gives the number of rolls. */
    verifyDice(): Promise<number>;
    /** Stops following the game. Unless it is over, `Ludo.resume` brings it back. */
    close(): void;
    /** Closes the table and drops its tokens. It does not resign. */
    forget(): Promise<void>;
    /** Reads the game as it is now. @param {{ game: Game, events?: Event[] }} [reply] One that you already have. */
    refresh(reply?: {
        game: Game;
        events?: Event[];
    }): Promise<Game>;
    #private;
}
export type SeatChoice = Pick<SeatActionRequest, "color" | "external_id" | "player_id">;
import type { Game } from "../spec.js";
import type { SeatColor } from "../spec.js";
import type { Turn } from "../spec.js";
import type { Change } from "./follower.js";
import type { Emote } from "./follower.js";
import { LudoError } from "./errors.js";
import type { Move } from "../spec.js";
import type { RollRequest } from "../spec.js";
import type { MoveRequest } from "../spec.js";
import type { SeatActionRequest } from "../spec.js";
import type { StartRequest } from "../spec.js";
import type { Event } from "../spec.js";
import type { Tables } from "./tables.js";
import type { Held } from "./seats.js";
import type { Position } from "./follower.js";
