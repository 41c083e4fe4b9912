/** @typedef {{ id?: string, token?: string }} Account The player who is signed in, if any. */
export class Tables {
    /** @param {{ http: Http, api: Api, store: Store, outbox: Outbox, account: Account, stream?: boolean }} parts */
    constructor({ http, api, store, outbox, account, stream }: {
        http: Http;
        api: Api;
        store: Store;
        outbox: Outbox;
        account: Account;
        stream?: boolean;
    });
    /** Those that are over, and wait for a rematch. @type {Set<Table>} */
    lingering: Set<Table>;
    /** Of those that have closed and are still calling their listeners. @type {Map<string, Position>} */
    lastPositions: Map<string, Position>;
    http: Http;
    api: Api;
    account: Account;
    stream: boolean | undefined;
    /** A fresh token of the same player makes no new request. @param {string} path @param {object} body @param {Partial<Outgoing>} [notes] */
    send(path: string, body: object, notes?: Partial<Outgoing>): Promise<any>;
    /** Sends a request that gives seats. @param {string} path @param {object} body @param {Partial<Outgoing>} [notes] */
    enter(path: string, body: object, notes?: Partial<Outgoing>): Promise<Table>;
    /** Gives a function that throws if the client has been closed since now. */
    guard(): () => void;
    /** @param {string} id @param {{ token?: string, after?: number }} [options] */
    open(id: string, { token, after }?: {
        token?: string;
        after?: number;
    }, requireOpen?: () => void): Promise<Table>;
    /** Forgets the stored games that are gone, or in which nothing is held any more. @param {() => void} requireOpen */
    resume(requireOpen: () => void): Promise<Table[]>;
    /** @param {Held} held */
    save(held: Held): Promise<void>;
    /** A watcher has nothing to resume. @param {Held} held @param {Position} position */
    savePosition({ id, host, seats }: Held, position: Position): Promise<void>;
    /** @param {string} id */
    forget(id: string): Promise<void>;
    /** @param {Table} table */
    release(table: Table): void;
    close(): void;
    /** @param {Record<string, any>} stored */
    isOwn({ owner }: Record<string, any>): boolean;
    /** A stored token stops working when its seat is lost. @param {string} id @param {string} [given] */
    view(id: string, given?: string): Promise<Game>;
    #private;
}
/**
 * The player who is signed in, if any.
 */
export type Account = {
    id?: string;
    token?: string;
};
import { Table } from "./table.js";
import type { Position } from "./follower.js";
import type { Http } from "./http.js";
import type { Api } from "../spec.js";
import type { Outgoing } from "./outbox.js";
import type { Held } from "./seats.js";
import type { Game } from "../spec.js";
import type { Store } from "./storage.js";
import type { Outbox } from "./outbox.js";
