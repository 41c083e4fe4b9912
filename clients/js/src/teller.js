// Gives a table's changes to the app's listeners, one at a time. Changes that come meanwhile are
// joined into the next.

/** @import { Game } from "../spec.js" */
/** @import { Change, Position } from "./follower.js" */

import { Listeners } from "./listeners.js";

export class Teller {
  #onTold;
  #onFailure;
  /** @type {Listeners<Change>} */
  #listeners = new Listeners();
  /** @type {{ change: Change, position: Position } | undefined} */
  #next;
  #hasNews = false;
  #telling = Promise.resolve();

  /**
   * @param {(game: Game, position: Position) => Promise<void>} onTold
   * @param {(error: unknown) => void} onFailure After it, nothing more is told.
   */
  constructor(onTold, onFailure) {
    this.#onTold = onTold;
    this.#onFailure = onFailure;
  }

  get hasListeners() {
    return !this.#listeners.isEmpty;
  }

  /** @param {(change: Change) => unknown} listener */
  listen(listener) {
    this.#schedule();
    return this.#listeners.add(listener);
  }

  /** @param {Change} change @param {Position} position */
  add({ game, events, rewoundTo = Infinity }, position) {
    const before = this.#next?.change;
    const kept = before?.events.filter(({ seq }) => seq <= rewoundTo) ?? [];
    const earliest = Math.min(rewoundTo, before?.rewoundTo ?? Infinity);
    const change = { game, events: [...kept, ...events] };
    this.#next = {
      change: earliest < Infinity ? { ...change, rewoundTo: earliest } : change,
      position,
    };
    this.#schedule();
  }

  /** Waits for the listeners, and throws what one has thrown. */
  finish() {
    return this.#telling;
  }

  #schedule() {
    this.#hasNews = true;
    this.#telling = this.#telling.then(() => this.#tell());
    this.#telling.catch(() => {});
  }

  async #tell() {
    if (!this.#hasNews || !this.#next || !this.hasListeners) return;
    const { change, position } = this.#next;
    this.#hasNews = false;
    this.#next = { change: { game: change.game, events: [] }, position };
    try {
      for (const listener of this.#listeners) await listener(change);
      await this.#onTold(change.game, position);
    } catch (error) {
      this.#onFailure(error);
      throw error;
    }
  }
}
