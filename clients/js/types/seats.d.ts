/** @import { CreatedGame, Event, Game, JoinedGame, SeatColor } from "../spec.js" */
/**
 * @typedef {object} Held
 * @property {string} id
 * @property {string} [owner] The player who was signed in.
 * @property {Partial<Record<SeatColor, string | null>>} seats Each seat's token, or null if the
 *   player's own token acts for it.
 * @property {number} seatedAt The game's version when the latest seat was taken.
 * @property {string} [host]
 * @property {string} [commitment] To the dice, as it was first seen while the game was in play.
 */
/**
 * Adds the tokens of a reply.
 * @param {Held} held @param {{ game: Game } & Partial<CreatedGame & JoinedGame>} reply
 */
export function addSeats(held: Held, { game, events, host_token, seat_tokens, seat_token, color }: {
    game: Game;
} & Partial<CreatedGame & JoinedGame>): void;
/**
 * The game with the private fields that a live update leaves out.
 * @param {Game} game @param {Game} before @param {Held} held @param {Event[]} events
 * @returns {Game}
 */
export function privateView(game: Game, before: Game, held: Held, events: Event[]): Game;
export function lostSeats(held: Held, events: Event[]): SeatColor[];
export function withPrivateFields(game: Game, seen: Game, held: Held): Game;
export type Held = {
    id: string;
    /**
     * The player who was signed in.
     */
    owner?: string | undefined;
    /**
     * Each seat's token, or null if the
     * player's own token acts for it.
     */
    seats: Partial<Record<SeatColor, string | null>>;
    /**
     * The game's version when the latest seat was taken.
     */
    seatedAt: number;
    host?: string | undefined;
    /**
     * To the dice, as it was first seen while the game was in play.
     */
    commitment?: string | undefined;
};
import type { Game } from "../spec.js";
import type { CreatedGame } from "../spec.js";
import type { JoinedGame } from "../spec.js";
import type { Event } from "../spec.js";
import type { SeatColor } from "../spec.js";
