// Keeps a connection to a game open: a stream where that works, and otherwise long polls.

/** @import { Follower, FollowOptions } from "./follower.js" */
/** @import { Http } from "./http.js" */

import { Crowding, sharesConnections } from "./crowding.js";
import { hasCode, LudoError, UnreachableError } from "./errors.js";
import { withQuery } from "./http.js";
import { canStream, NoStreaming, readStream } from "./sse.js";
import { backoffMs, notify, Timeout } from "./waiting.js";

const POLL_SECONDS = 25;
const CROWDED_PAUSE_MS = 3000;
const ASK_AGAIN_MS = 15_000;

export class Live {
  #http;
  #follower;
  #options;
  #crowding;
  #connection = new AbortController();
  #failures = 0;
  #streams;
  #doubtsStreams = false;
  #isResuming = true;

  /** @param {Http} http @param {Follower} follower @param {FollowOptions} options */
  constructor(http, follower, options) {
    this.#http = http;
    this.#follower = follower;
    this.#options = options;
    this.#streams = (options.stream ?? true) && canStream();
    this.#crowding = sharesConnections() ? new Crowding(() => this.reconnect()) : undefined;
  }

  reconnect() {
    this.#isResuming = true;
    this.#connection.abort();
  }

  /** Until the follower is closed, or nothing more can come. */
  async run() {
    const reconnect = () => this.reconnect();
    // A socket can be dead without saying so after any of these.
    const stopListening = this.#http.alarm.listen(() => {
      if (!globalThis.document?.hidden) this.#crowding?.goFirst();
      reconnect();
    });
    globalThis.document?.defaultView?.addEventListener("offline", reconnect);
    try {
      while (!this.#follower.isClosed) {
        this.#connection = new AbortController();
        const { signal } = this.#connection;
        const pauseMs = await this.#connect(signal).catch((error) =>
          signal.aborted ? 0 : this.#recover(error),
        );
        if (pauseMs === undefined) break;
        if (pauseMs) await this.#http.alarm.sleep(pauseMs, signal);
      }
    } finally {
      stopListening();
      globalThis.document?.defaultView?.removeEventListener("offline", reconnect);
      this.#crowding?.close();
      this.#http.setTrouble(this);
    }
  }

  /** Gives the pause before the next connection, if there is to be one. @param {AbortSignal} signal */
  #connect(signal) {
    const { cursor, isOver } = this.#follower;
    // After a break, the last event is asked for again. If it has changed, the game was rewound.
    const after = this.#isResuming && !isOver ? Math.max(cursor - 1, 0) : cursor;
    const streams = this.#streams && !this.#doubtsStreams && !this.#crowding?.isCrowded;
    return streams ? this.#stream(after, signal) : this.#poll(after, signal);
  }

  /** @param {number} after @param {AbortSignal} signal */
  async #stream(after, signal) {
    const [follower, { onEmote }] = [this.#follower, this.#options];
    const path = withQuery(`${follower.path}/stream`, { after, emotes: onEmote && true });
    let [version, hasBegun] = [follower.cursor, false];
    try {
      for await (const { event, data, retry } of readStream(this.#http, { path }, signal)) {
        if (event === "end") throw new UnreachableError("The stream ended.");
        if (retry) throw busy(Number(retry));
        if (data && event === "emote") notify(onEmote, JSON.parse(data));
        else if (data && !event) {
          const message = JSON.parse(data);
          await follower.take(message, { atLeast: version, isFirst: !hasBegun });
          [version, hasBegun] = [message.game.version, true];
          this.#succeed();
        } else if (version < follower.cursor) {
          // The stream is idle, and has not confirmed what a reply said.
          await follower.catchUp();
          this.reconnect();
        }
      }
    } catch (error) {
      if (error instanceof NoStreaming) this.#streams = false;
      // Either the network is down, or something on the way holds streams back. A poll tells which.
      else if (!hasBegun && isTimeout(error)) this.#doubtsStreams = true;
      else throw error;
      return 0;
    }
    this.#succeed();
    if (!this.#options.expectsMore?.()) return undefined;
    return globalThis.document?.hidden ? Infinity : ASK_AGAIN_MS;
  }

  /** @param {number} after @param {AbortSignal} signal */
  async #poll(after, signal) {
    const follower = this.#follower;
    const [atLeast, isFirst, isTrial] = [follower.cursor, this.#isResuming, this.#doubtsStreams];
    const isCrowded = this.#crowding?.isCrowded;
    const wait = isCrowded || isFirst || isTrial ? 0 : POLL_SECONDS;
    const request = {
      path: withQuery(`${follower.path}/events`, { after, wait }),
      waitSeconds: wait,
    };
    this.#doubtsStreams = false;
    const page = await this.#http.send(request, { signal, retrySeconds: 0 });
    if (isTrial) this.#streams = false;
    await follower.take(page, { atLeast, isFirst });
    this.#succeed();
    const isDone = follower.isOver && !isFirst && !page.events.length;
    if (isDone && !this.#options.expectsMore?.()) return undefined;
    if (isCrowded) return CROWDED_PAUSE_MS;
    // A service that is stopping ends its polls at once.
    return wait && !page.events.length ? backoffMs(0) : 0;
  }

  #succeed() {
    this.#failures = 0;
    this.#isResuming = false;
    this.#http.setTrouble(this);
  }

  /** @param {unknown} error */
  #recover(error) {
    if (hasCode(error, "not_found", "game_damaged")) throw error;
    const retryAfter = error instanceof LudoError ? error.retryAfter : undefined;
    if (retryAfter) this.#http.setTrouble(this, "busy");
    else if (this.#failures > 0 || isTimeout(error)) this.#http.setTrouble(this, "offline");
    this.#isResuming = true;
    return Math.max((retryAfter ?? 0) * 1000, backoffMs(this.#failures++));
  }
}

/** @param {unknown} error */
const isTimeout = (error) => error instanceof LudoError && error.cause instanceof Timeout;

/** @param {number} ms */
const busy = (ms) => new UnreachableError("The service is busy.", { retryAfter: ms / 1000 });
