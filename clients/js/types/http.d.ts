/** One that was read from a file ends in a line break. @param {unknown} text @param {string} name */
export function tidyCredential(text: unknown, name: string): string;
/** @param {string} path @param {Record<string, unknown>} query */
export function withQuery(path: string, query: Record<string, unknown>): string;
/** An id as a part of a path, which it must not be able to leave. @param {unknown} id */
export function segment(id: unknown): string;
/**
 * @typedef {object} Request
 * @property {string} path Such as `v1/games`, with any query.
 * @property {string} [method] By default, POST with a body and GET without.
 * @property {object} [body]
 * @property {string | null} [token] By default, the app key. With null, no credential is sent.
 * @property {string} [key] The idempotency key.
 * @property {number} [waitSeconds] How long the service may hold it, as a long poll.
 * @property {number} [giveUpAt] The time after which it would be pointless.
 * @property {boolean} [mayBeRepeat] Whether it may have been sent before.
 * @property {string} [reply] `text` or `bytes`, if it is not JSON.
 */
/**
 * @typedef {object} Patience
 * @property {AbortSignal} [signal]
 * @property {number} [retrySeconds] How long to go on retrying. The default is 60.
 * @property {number} [timeoutSeconds] How long to wait for each reply. The default is 10.
 */
/**
 * @typedef {{ method: string, path: string, url: string, headers: Record<string, string>, body?: string }} Call
 * @typedef {"online" | "offline" | "busy"} ConnectionState
 */
/**
 * @typedef {object} HttpOptions
 * @property {string} url The service's address.
 * @property {string} [key] An app key. Never ship one in a client.
 * @property {typeof fetch} [fetch]
 * @property {number} [retrySeconds] How long to go on retrying. The default is 60.
 * @property {number} [timeoutSeconds] How long to wait for each reply. The default is 10.
 * @property {(state: ConnectionState) => void} [onConnection] For an "offline" banner.
 * @property {(attempt: { call: Call, outcome: string }) => void} [onAttempt] For logging.
 */
export class Http {
    /** @param {HttpOptions} options */
    constructor(options: HttpOptions);
    alarm: Alarm;
    key: string | undefined;
    /**
     * The reply's content. Throws a LudoError if it is refused, or if time runs out.
     * @param {Request} request @param {Patience} [patience]
     * @returns {Promise<any>}
     */
    send(request: Request, patience?: Patience): Promise<any>;
    /** @param {Request} request @returns {Call} */
    describe({ method, path, body, token, key }: Request): Call;
    /** A successful response, whose body has not been read. @param {Call} call @param {AbortSignal} signal */
    open(call: Call, signal: AbortSignal): Promise<Response>;
    /**
     * Waits for a step of a call. A failure of the network becomes an UnreachableError.
     * @template T
     * @param {Call} call @param {Promise<T>} step @param {number} seconds @param {AbortSignal} [signal]
     */
    await<T>(call: Call, step: Promise<T>, seconds: number, signal?: AbortSignal): Promise<T>;
    /** Says what is holding `source` up. With no state, that is over. @param {object} source @param {ConnectionState} [state] */
    setTrouble(source: object, state?: ConnectionState): void;
    #private;
}
export function mayPass(error: unknown): boolean;
export type Request = {
    /**
     * Such as `v1/games`, with any query.
     */
    path: string;
    /**
     * By default, POST with a body and GET without.
     */
    method?: string | undefined;
    body?: object | undefined;
    /**
     * By default, the app key. With null, no credential is sent.
     */
    token?: string | null | undefined;
    /**
     * The idempotency key.
     */
    key?: string | undefined;
    /**
     * How long the service may hold it, as a long poll.
     */
    waitSeconds?: number | undefined;
    /**
     * The time after which it would be pointless.
     */
    giveUpAt?: number | undefined;
    /**
     * Whether it may have been sent before.
     */
    mayBeRepeat?: boolean | undefined;
    /**
     * `text` or `bytes`, if it is not JSON.
     */
    reply?: string | undefined;
};
export type Patience = {
    signal?: AbortSignal | undefined;
    /**
     * How long to go on retrying. The default is 60.
     */
    retrySeconds?: number | undefined;
    /**
     * How long to wait for each reply. The default is 10.
     */
    timeoutSeconds?: number | undefined;
};
export type Call = {
    method: string;
    path: string;
    url: string;
    headers: Record<string, string>;
    body?: string;
};
export type ConnectionState = "online" | "offline" | "busy";
export type HttpOptions = {
    /**
     * The service's address.
     */
    url: string;
    /**
     * An app key. Never ship one in a client.
     */
    key?: string | undefined;
    fetch?: typeof fetch | undefined;
    /**
     * How long to go on retrying. The default is 60.
     */
    retrySeconds?: number | undefined;
    /**
     * How long to wait for each reply. The default is 10.
     */
    timeoutSeconds?: number | undefined;
    /**
     * For an "offline" banner.
     */
    onConnection?: ((state: ConnectionState) => void) | undefined;
    /**
     * For logging.
     */
    onAttempt?: ((attempt: {
        call: Call;
        outcome: string;
    }) => void) | undefined;
};
import { Alarm } from "./waiting.js";
