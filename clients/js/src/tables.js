// The games that this client is in: what is stored of each, and one Table for each that is open.

/** @import { ActionResult, Api, Game } from "../spec.js" */
/** @import { Position } from "./follower.js" */
/** @import { Http } from "./http.js" */
/** @import { Outbox, Outgoing } from "./outbox.js" */
/** @import { Held } from "./seats.js" */
/** @import { Store } from "./storage.js" */

import { hasCode, ignoring } from "./errors.js";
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
        reply && request.held && this.keep(reply, { owner: request.owner, ...request.held }),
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
    return this.sitAt(await this.send(path, body, { held: {}, ...notes }));
  }

  /** @param {{ game: Game } & Partial<ActionResult>} reply @param {Partial<Held>} [given] */
  async keep(reply, given = {}) {
    const { game } = reply;
    const held = await this.#heldIn(game.id);
    Object.assign(held, { owner: this.account.id }, given, {
      seats: { ...given.seats, ...held.seats },
    });
    addSeats(held, reply);
    if (!isOver(game)) held.commitment ??= game.dice.commitment;
    await this.save(held);
  }

  /** The table of a reply that has been kept. @param {ActionResult} reply */
  async sitAt(reply) {
    const table = await this.#tableOf(reply.game);
    await table.refresh(reply).catch(() => {}); // its stream will catch up
    return table;
  }

  /** @param {string} id @param {{ token?: string, after?: number }} [options] */
  async open(id, { token, after } = {}) {
    await this.#outbox.resend((request) => this.isOwn(request) && request.gameId === id);
    const game = await this.view(id, token);
    const held = await this.#heldIn(id);
    const given = Object.fromEntries((game.my_colors ?? []).map((color) => [color, token ?? null]));
    const seats = { ...given, ...held.seats, ...(token && given) };
    if (Object.keys(seats).length > Object.keys(held.seats).length || token) {
      const commitment = held.commitment ?? (isOver(game) ? undefined : game.dice.commitment);
      await this.save(Object.assign(held, { seats, commitment, seatedAt: game.version }));
    }
    const table = await this.#tableOf(game, after === undefined ? undefined : { cursor: after });
    await table.refresh({ game }).catch((error) => {
      table.close();
      throw error;
    });
    return table;
  }

  /** Forgets the stored games that are gone, or in which nothing is held any more. */
  async resume() {
    const tables = [];
    const stored = await this.#store.readAll("table.");
    for (const { id, host } of stored.filter((held) => this.isOwn(held))) {
      const table = await this.open(id).catch(ignoring("not_found", "game_damaged"));
      if (table && (table.colors.length || host || table.isOver)) tables.push(table);
      else await (table ? table.forget() : this.forget(id));
    }
    return tables.sort((a, b) => b.game.created_at.localeCompare(a.game.created_at));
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

  /** @param {Game} game @param {Position} [from] */
  async #tableOf(game, from) {
    const position = from ?? (await this.#store.read(`position.${game.id}`)) ?? { cursor: 0 };
    const held = await this.#heldIn(game.id);
    if (!isOver(game)) held.commitment ??= game.dice.commitment;
    const entry = this.#open.get(game.id) ?? { table: new Table(this, held, game, position), held };
    this.#open.set(game.id, entry);
    return entry.table;
  }
}
