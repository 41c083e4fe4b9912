/** @param {Tables} tables @param {MatchmakingRequest} wanted @param {SearchOptions} options */
export function search(tables: Tables, wanted: MatchmakingRequest, { signal, onWaiting }: SearchOptions): Promise<Table>;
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
import type { Tables } from "./tables.js";
import type { MatchmakingRequest } from "../spec.js";
import type { Table } from "./table.js";
import type { Game } from "../spec.js";
