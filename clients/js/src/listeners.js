import { notify } from "./waiting.js";

/** @template T */
export class Listeners {
  /** @type {Set<(value: T) => unknown>} */
  #all = new Set();

  get isEmpty() {
    return this.#all.size === 0;
  }

  /** Returns a function that removes it. @param {(value: T) => unknown} listener */
  add(listener) {
    this.#all.add(listener);
    return () => void this.#all.delete(listener);
  }

  [Symbol.iterator]() {
    return [...this.#all].values();
  }

  /** @param {T} value */
  notify(value) {
    for (const listener of this) notify(listener, value);
  }
}
