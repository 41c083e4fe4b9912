// Merges a game's live updates with the replies to actions, so each event comes once and in order.

/** @import { ActionResult, Event, Game, SeatColor } from "../spec.js" */
/** @import { Http } from "./http.js" */

import { hasCode } from "./errors.js";
import { segment, withQuery } from "./http.js";
import { Live } from "./live.js";
import { notify } from "./waiting.js";

const REMEMBERED_EVENTS = 100;

/**
 * @typedef {object} Change
 * @property {Game} game As it is now.
 * @property {Event[]} events Those since the last change, if any.
 * @property {number} [rewoundTo] Set if the service has lost the events after this `seq`.
 */

/**
 * The last event that was seen, and a mark for each of the latest, to know them again.
 * @typedef {{ cursor: number, marks?: string[] }} Position
 * @typedef {{ color: SeatColor, emote: string }} Emote
 */

/**
 * @typedef {object} FollowOptions
 * @property {(change: Change) => void} onChange
 * @property {(emote: Emote) => void} [onEmote]
 * @property {(error: import("./errors.js").LudoError) => void} [onError] The game is gone or damaged.
 * @property {() => boolean} [expectsMore] Whether to go on asking about a game that is long over.
 * @property {boolean} [stream] With false, it uses long polls.
 * @property {Position} [position] By default, the game's version.
 * @property {AbortSignal} [signal] Closes it.
 */

/** @param {Game} game */
export const isOver = ({ status }) => status === "finished" || status === "aborted";

/** Without names, which change when a player is deleted. @param {Event} event */
const markOf = ({ at, type, die, piece }) =>
  [Date.parse(at).toString(36), type.length, die, piece].join("");

export class Follower {
  #http;
  #options;
  #live;
  #marks;
  #closing = new AbortController();
  #lastStep = Promise.resolve();

  /** @param {Http} http @param {Game} game @param {FollowOptions} options */
  constructor(http, game, options) {
    this.#http = http;
    this.#options = options;
    this.path = `v1/games/${segment(game.id)}`;
    this.cursor = options.position?.cursor ?? game.version;
    this.#marks = options.position?.marks ?? [];
    this.isOver = isOver(game);
    this.#live = new Live(http, this, options);
    if (options.signal?.aborted) this.close();
    options.signal?.addEventListener("abort", () => this.close());
    this.#live.run().catch((error) => this.#fail(error));
  }

  /** @returns {Position} */
  get position() {
    return { cursor: this.cursor, marks: this.#marks };
  }

  get isClosed() {
    return this.#closing.signal.aborted;
  }

  close() {
    this.#closing.abort();
    this.#live.reconnect();
  }

  /**
   * Takes in the reply to an action, or a live update.
   * @param {ActionResult} message
   * @param {{ atLeast?: number, isFirst?: boolean }} [source] `atLeast` is a version that the game
   *   had before the message was made. Below that it has been rewound, and above it is only late.
   */
  take({ game, events }, { atLeast = 0, isFirst = false } = {}) {
    return this.#inTurn(async () => {
      const fresh = events.filter(({ seq }) => seq > this.cursor);
      const isAtOdds = game.version < atLeast || events.some((event) => this.#differs(event));
      if (isAtOdds || this.cursor + fresh.length < game.version) return this.#read();
      const isEcho = events.length > 0 && !fresh.length && !isFirst;
      if (game.version >= this.cursor && !isEcho) this.#deliver(game, fresh);
    });
  }

  /** Reads the game as it is now. */
  catchUp() {
    return this.#inTurn(() => this.#read());
  }

  /** One step at a time, so that nothing overtakes a read. @param {() => Promise<void>} step */
  #inTurn(step) {
    const done = this.#lastStep.then(() => (this.isClosed ? undefined : step()));
    this.#lastStep = done.catch(() => {});
    return done.catch((error) => {
      if (hasCode(error, "not_found", "game_damaged")) this.#fail(error);
      if (!this.isClosed) throw error;
    });
  }

  /** From the oldest event that is remembered, to find where a rewound game parted from ours. */
  async #read() {
    const { signal } = this.#closing;
    /** @type {Event[]} */
    const events = [];
    let page;
    do {
      const after = this.cursor - this.#marks.length + events.length;
      page = await this.#http.send(
        { path: withQuery(`${this.path}/events`, { after }) },
        { signal },
      );
      events.push(...page.events);
    } while (page.has_more);
    const changed = events.find((event) => this.#differs(event));
    const kept = Math.min(this.cursor, page.game.version, (changed?.seq ?? Infinity) - 1);
    const rewoundTo = kept < this.cursor ? kept : undefined;
    this.#marks = this.#marks.slice(0, Math.max(0, this.#marks.length - (this.cursor - kept)));
    this.cursor = kept;
    const fresh = events.filter(({ seq }) => seq > kept);
    this.#deliver(page.game, fresh, rewoundTo);
    if (rewoundTo !== undefined) this.#live.reconnect();
  }

  /** @param {Event} event */
  #differs(event) {
    const mark = this.#marks[this.#marks.length - 1 - (this.cursor - event.seq)];
    return mark !== undefined && mark !== markOf(event);
  }

  /** @param {Game} game @param {Event[]} events @param {number} [rewoundTo] */
  #deliver(game, events, rewoundTo) {
    this.cursor += events.length;
    this.#marks = [...this.#marks, ...events.map(markOf)].slice(-REMEMBERED_EVENTS);
    this.isOver = isOver(game);
    notify(this.#options.onChange, { game, events, ...(rewoundTo !== undefined && { rewoundTo }) });
  }

  /** @param {import("./errors.js").LudoError} error */
  #fail(error) {
    if (this.isClosed) return;
    this.close();
    notify(this.#options.onError, error);
  }
}
