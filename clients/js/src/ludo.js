/** @import { CreateGameRequest, CreatePlayerRequest, Game, JoinRequest, MatchmakingRequest, Player } from "../spec.js" */
/** @import { FeedOptions } from "./feed.js" */
/** @import { FollowOptions } from "./follower.js" */
/** @import { SearchOptions } from "./search.js" */

import { createApi } from "./api.js";
import { ignoring } from "./errors.js";
import { readFeed } from "./feed.js";
import { Follower } from "./follower.js";
import { Http, tidyCredential } from "./http.js";
import { hasSecureRandom } from "./idempotency.js";
import { Outbox } from "./outbox.js";
import { Searches } from "./search.js";
import { memoryStorage, Store } from "./storage.js";
import { Tables } from "./tables.js";

/**
 * @typedef {object} ClientOptions
 * @property {import("./storage.js").Storage} [storage] By default, nothing outlives the process.
 * @property {boolean} [stream] With false, games are followed by long polls.
 * @typedef {import("./http.js").HttpOptions & ClientOptions} LudoOptions
 */

/** A client of one Ludo service: a player's device, or with `key` an app's backend. */
export class Ludo {
  #http;
  #store;
  #tables;
  #searches;
  /** @type {import("./tables.js").Account} */
  #account = {};

  /** @param {LudoOptions} options */
  constructor(options) {
    const http = new Http(options);
    const store = new Store(options.storage ?? memoryStorage());
    /** Every operation of the API, by its `operationId`. */
    this.api = createApi(http, this.#account);
    /** For an app that keeps its own tokens and tables. */
    this.outbox = new Outbox(http, store);
    const { api, outbox } = this;
    this.#http = http;
    this.#store = store;
    this.#tables = new Tables({
      http,
      store,
      api,
      outbox,
      account: this.#account,
      stream: options.stream,
    });
    this.#searches = new Searches(this.#tables, store, outbox);
    outbox.onOutcome(
      ({ request, reply }) => reply && request.guest && this.#keepGuest(request.guest, reply),
    );
  }

  /**
   * Signs in as this device's guest of the app, who is created with `fields` the first time.
   * @param {string | null} appId With null, a guest of no app.
   * @param {Pick<CreatePlayerRequest, "name">} [fields]
   * @returns {Promise<Player>}
   */
  async guest(appId, fields) {
    this.#refuseKey();
    if (!appId && appId !== null) throw new TypeError("`appId` is missing. For no app, pass null.");
    const item = `guest.${appId ?? "none"}`;
    const token = await this.#store.read(item);
    const known = token && (await this.signIn(token).catch(ignoring("unauthorized")));
    if (known) return known;
    const request = {
      path: "v1/players",
      body: { ...fields, app_id: appId ?? undefined },
      token: null,
    };
    const guest = { item, replaces: token };
    // With no secret key to retry under, a lost reply leaves a spare guest, which does no harm.
    if (hasSecureRandom()) await this.outbox.send({ ...request, guest, sameAs: item });
    else await this.#keepGuest(guest, await this.#http.send(request));
    return this.signIn(await this.#store.read(item));
  }

  /** With a player token that your backend got. @param {string} token */
  async signIn(token) {
    this.#refuseKey();
    const tidy = tidyCredential(token, "token");
    return this.#become(await this.api.getMe({}, { token: tidy }), tidy);
  }

  /** Waits until the game has begun. @param {MatchmakingRequest} wanted @param {SearchOptions} [options] */
  search(wanted, options = {}) {
    return this.#searches.run(wanted, options);
  }

  /** @param {CreateGameRequest} [settings] */
  create(settings = {}) {
    return this.#tables.enter("v1/games", settings, { isRepeatable: true });
  }

  /** @param {string} code A join code or a party code, as it was typed. @param {Omit<JoinRequest, "join_code">} [fields] */
  join(code, fields) {
    return this.#tables.enter("v1/games/join", { ...fields, join_code: code });
  }

  /**
   * Opens a game by its id, to play the seats that you have in it or else to watch.
   * @param {string} gameId
   * @param {{ token?: string, after?: number }} [options] A seat token that you were given, and the
   *   last event that you have already seen.
   */
  open(gameId, options) {
    return this.#tables.open(gameId, options);
  }

  /** Finishes the requests that an earlier process left, and opens its games, newest first. */
  async resume() {
    const requireOpen = this.#tables.guard();
    // A search that never arrived would seat someone who is no longer searching.
    await this.outbox.resend((request) => this.#tables.isOwn(request) && !request.ask);
    await this.#searches.resume(requireOpen);
    return this.#tables.resume(requireOpen);
  }

  /** The events of all the app's games, for `for await`. @param {FeedOptions} [options] */
  feed(options = {}) {
    return readFeed(this.api, this.#store, this.#http.alarm, options);
  }

  /** For an app that keeps its own tokens and tables. @param {Game} game @param {FollowOptions} options */
  follow(game, options) {
    return new Follower(this.#http, game, { stream: this.#tables.stream, ...options });
  }

  /** Reconnects at once. Call it when a native app returns to the foreground. */
  wake() {
    this.#http.alarm.ring();
  }

  /** Closes every table, and cancels every search. */
  close() {
    this.#searches.close();
    this.#tables.close();
  }

  /**
   * A token that another tab has stored meanwhile is never replaced, since it is the only copy.
   * @param {{ item: string, replaces?: string }} guest @param {{ player_token: string }} reply
   */
  async #keepGuest({ item, replaces }, { player_token }) {
    if ((await this.#store.read(item)) === replaces) await this.#store.write(item, player_token);
  }

  /** @param {Player} player @param {string} token */
  #become(player, token) {
    if (this.#account.id && this.#account.id !== player.id) this.close();
    Object.assign(this.#account, { id: player.id, token });
    return player;
  }

  #refuseKey() {
    if (this.#http.key)
      throw new TypeError("A client with a `key` is the app. Make another for a player.");
  }
}
