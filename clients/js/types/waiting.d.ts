/** @param {AbortSignal} [signal] */
export function throwIfAborted(signal?: AbortSignal): void;
/**
 * Settles as `work` does, unless `ms` pass or `signal` fires first.
 * @template T
 * @param {Promise<T>} work @param {number} ms @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export function within<T>(work: Promise<T>, ms: number, signal?: AbortSignal): Promise<T>;
/**
 * Calls the app's own code. What that throws is reported as uncaught, and stops nothing here.
 * @template T
 * @param {((value: T) => unknown) | undefined} listener @param {T} value
 */
export function notify<T>(listener: ((value: T) => unknown) | undefined, value: T): void;
/** @param {unknown} error */
export function reportUncaught(error: unknown): void;
export function abortError(signal: AbortSignal): any;
export class Timeout extends Error {
}
export function backoffMs(failures: number): number;
/** Tells whoever is waiting that the network or the app has come back. */
export class Alarm {
    ring(): void;
    /** Returns a function that stops it. @param {() => void} wake */
    listen(wake: () => void): () => void;
    /** Ends early when it rings, or when `signal` fires. @param {number} ms @param {AbortSignal} [signal] */
    sleep(ms: number, signal?: AbortSignal): Promise<void>;
    #private;
}
