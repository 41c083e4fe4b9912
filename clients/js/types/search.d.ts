export class Searches {
    /** @param {Tables} tables @param {Store} store @param {Outbox} outbox */
    constructor(tables: Tables, store: Store, outbox: Outbox);
    /** @param {MatchmakingRequest} wanted @param {SearchOptions} options */
    run(wanted: MatchmakingRequest, { signal, onWaiting }: SearchOptions): Promise<import("./table.js").Table>;
    /** Opens the games of stored searches that have been matched. @param {() => void} requireOpen */
    resume(requireOpen: () => void): Promise<void>;
    close(): void;
    #private;
}
export type SearchOptions = {
    /**
     * Cancels the search, unless it has just been matched.
     */
    signal?: AbortSignal | undefined;
    onWaiting?: ((waiting: {
        game: Game;
        partyCode?: string;
    }) => void) | undefined;
};
/**
 * A search's seat, as it is stored. `token` is the seat's, unless its player repeats the search.
 */
export type Ask = {
    owner?: string;
    body: MatchmakingRequest;
    repeats: boolean;
};
/**
 * A search's seat, as it is stored. `token` is the seat's, unless its player repeats the search.
 */
export type Seat = Ask & {
    id: string;
    color: SeatColor;
    token?: string;
    partyCode?: string;
};
import type { MatchmakingRequest } from "../spec.js";
import type { Tables } from "./tables.js";
import type { Store } from "./storage.js";
import type { Outbox } from "./outbox.js";
import type { Game } from "../spec.js";
import type { SeatColor } from "../spec.js";
