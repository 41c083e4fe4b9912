/** @template T */
export class Listeners<T> {
    get isEmpty(): boolean;
    /** Returns a function that removes it. @param {(value: T) => unknown} listener */
    add(listener: (value: T) => unknown): () => undefined;
    /** @param {T} value */
    notify(value: T): void;
    [Symbol.iterator](): ArrayIterator<(value: T) => unknown>;
    #private;
}
