// The games that this client is in: what is stored of each, and one Table for each that is open.

/** @import { ActionResult, Api, Game } from "../spec.js" */
/** @import { Position } from "./follower.js" */
/** @import { Http } from "./http.js" */
/** @import { Outbox, Outgoing } from "./outbox.js" */
/** @import { Held } from "./seats.js" */
/** @import { Store } from "./storage.js" */

import { hasCode, ignoring, TableClosedError } from "./errors.js";
import { isOver } from "./follower.js";
import { addSeats } from "./seats.js";
import { Table } from "./table.js";

/** @typedef {{ id?: string, token?: string }} Account The player who is signed in, if any. */

export class Tables {
  #store;
  #outbox;
  /** @type {Map<string, { table: Table, held: Held }>} */
  #open = new Map();
  /** Those that are over, and wait for a rematch. @type {Set<Table>} */
  lingering = new Set();
  /** Of those that have closed and are still calling their listeners. @type {Map<string, Position>} */
  lastPositions = new Map();
  #closings = 0;
  /** @type {Promise<unknown>} */
  #lastEdit = Promise.resolve();

  /** @param {{ http: Http, api: Api, store: Store, outbox: Outbox, account: Account, stream?: boolean }} parts */
  constructor({ http, api, store, outbox, account, stream }) {
    this.http = http;
    this.api = api;
    this.account = account;
    this.stream = stream;
    this.#store = store;
    this.#outbox = outbox;
    outbox.onOutcome(
      ({ request, reply }) =>
        reply &&
        request.held &&
        this.#inTurn(() => this.#keep(reply, { owner: request.owner, ...request.held })),
    );
  }

  /** A fresh token of the same player makes no new request. @param {string} path @param {object} body @param {Partial<Outgoing>} [notes] */
  send(path, body, notes) {
    const { id: owner, token } = this.account;
    const sameAs = JSON.stringify([owner, path, body]);
    return this.#outbox.send({ path, body, owner, sameAs, ...notes, token: notes?.token ?? token });
  }

  /** Sends a request that gives seats. @param {string} path @param {object} body @param {Partial<Outgoing>} [notes] */
  async enter(path, body, notes) {
    const requireOpen = this.guard();
    const reply = await this.send(path, body, { held: {}, ...notes });
    const table = await this.#inTurn(() => this.#tableOf(reply.game, requireOpen));
    await table.refresh(reply).catch(() => {}); // its stream will catch up
    return table;
  }

  /** Gives a function that throws if the client has been closed since now. */
  guard() {
    const closings = this.#closings;
    return () => {
      if (closings !== this.#closings) throw new TableClosedError("The client has been closed.");
    };
  }

  /** @param {{ game: Game } & Partial<ActionResult>} reply @param {Partial<Held>} [given] */
  async #keep(reply, given = {}) {
    const { game } = reply;
    const held = await this.#heldIn(game.id);
    Object.assign(held, { owner: this.account.id }, given, {
      seats: { ...given.seats, ...held.seats },
    });
    addSeats(held, reply);
    if (!isOver(game)) held.commitment ??= game.dice.commitment;
    await this.save(held);
  }

  /** @param {string} id @param {{ token?: string, after?: number }} [options] */
  async open(id, { token, after } = {}, requireOpen = this.guard()) {
    await this.#outbox.resend((request) => this.isOwn(request) && request.gameId === id);
    const game = await this.view(id, token);
    const table = await this.#inTurn(async () => {
      const held = await this.#heldIn(id);
      const given = Object.fromEntries(
        (game.my_colors ?? []).map((color) => [color, token ?? null]),
      );
      const seats = { ...given, ...held.seats, ...(token && given) };
      if (Object.keys(seats).length > Object.keys(held.seats).length || token) {
        const commitment = held.commitment ?? (isOver(game) ? undefined : game.dice.commitment);
        await this.save(Object.assign(held, { seats, commitment, seatedAt: game.version }));
      }
      return this.#tableOf(game, requireOpen, after === undefined ? undefined : { cursor: after });
    });
    await table.refresh({ game }).catch((error) => {
      table.close();
      throw error;
    });
    requireOpen();
    return table;
  }

  /** Forgets the stored games that are gone, or in which nothing is held any more. @param {() => void} requireOpen */
  async resume(requireOpen) {
    const tables = [];
    const stored = (await this.#store.readAll("table.")).filter((held) => this.isOwn(held));
    const others = (await this.#gamesInPlay()).filter(
      ({ id }) => !stored.some((held) => held.id === id),
    );
    for (const { id, host } of [...stored, ...others]) {
      const table = await this.open(id, {}, requireOpen).catch(
        ignoring("not_found", "game_damaged"),
      );
      if (table && (table.colors.length || host || table.isOver)) tables.push(table);
      else await (table ? table.forget() : this.forget(id));
    }
    return tables.sort((a, b) => b.game.created_at.localeCompare(a.game.created_at));
  }

  /** The player may have been seated by a backend, on another device, or in a reply that was lost. */
  async #gamesInPlay() {
    if (!this.account.id) return [];
    const { items } = await this.api.listGames({ status: "active" });
    return items.filter(({ seats, my_colors }) =>
      seats.some(
        ({ color, status, left }) => my_colors?.includes(color) && status === "playing" && !left,
      ),
    );
  }

  /** @param {Held} held */
  save(held) {
    return this.#store.write(`table.${held.id}`, held);
  }

  /** A watcher has nothing to resume. @param {Held} held @param {Position} position */
  async savePosition({ id, host, seats }, position) {
    if (host || Object.keys(seats).length) await this.#store.write(`position.${id}`, position);
  }

  /** @param {string} id */
  async forget(id) {
    await Promise.all([this.#store.remove(`table.${id}`), this.#store.remove(`position.${id}`)]);
  }

  /** @param {Table} table */
  release(table) {
    this.lingering.delete(table);
    if (this.#open.get(table.id)?.table === table) this.#open.delete(table.id);
  }

  close() {
    this.#closings++;
    for (const { table } of [...this.#open.values()]) table.close();
    for (const table of [...this.lingering]) table.close();
  }

  /** @param {Record<string, any>} stored */
  isOwn({ owner }) {
    return owner === undefined || owner === this.account.id;
  }

  /** @param {string} id @returns {Promise<Held>} */
  async #heldIn(id) {
    const stored = await this.#store.read(`table.${id}`);
    const held = this.#open.get(id)?.held ?? stored;
    return held && this.isOwn(held) ? held : { id, owner: this.account.id, seats: {}, seatedAt: 0 };
  }

  /** A stored token stops working when its seat is lost. @param {string} id @param {string} [given] */
  async view(id, given) {
    const { host, seats } = await this.#heldIn(id);
    const stored = host ?? Object.values(seats).find(Boolean);
    const token = given ?? (this.account.token || this.http.key ? undefined : stored);
    return this.api.getGame(id, {}, { token }).catch((error) => {
      if (given || !token || !hasCode(error, "unauthorized")) throw error;
      return this.api.getGame(id, {}, { token: null });
    });
  }

  /** An async storage would otherwise lose one of two edits. @template T @param {() => Promise<T>} edit */
  #inTurn(edit) {
    const done = this.#lastEdit.then(edit);
    this.#lastEdit = done.catch(() => {});
    return done;
  }

  /** @param {Game} game @param {() => void} requireOpen @param {Position} [from] */
  async #tableOf(game, requireOpen, from) {
    const known = from ?? this.lastPositions.get(game.id);
    const position = known ?? (await this.#store.read(`position.${game.id}`)) ?? { cursor: 0 };
    const held = await this.#heldIn(game.id);
    requireOpen();
    if (!isOver(game)) held.commitment ??= game.dice.commitment;
    const entry = this.#open.get(game.id) ?? { table: new Table(this, held, game, position), held };
    this.#open.set(game.id, entry);
    return entry.table;
  }
}
