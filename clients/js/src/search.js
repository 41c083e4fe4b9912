// Searches for opponents, each kept alive until it is matched or cancelled. A search has no Table
// while it waits, since one client can have several searches at one table.

/** @import { Game, JoinedGame, MatchmakingRequest, SeatColor } from "../spec.js" */
/** @import { Outbox } from "./outbox.js" */
/** @import { Store } from "./storage.js" */
/** @import { Tables } from "./tables.js" */

import { hasCode, ignoring, LudoError } from "./errors.js";
import { Follower, isOver } from "./follower.js";
import { abortError, notify, throwIfAborted, within } from "./waiting.js";

const PATH = "v1/matchmaking";
const MAY_REENTER = ["search_lapsed", "search_moved", "not_found"];
const RENEW_MS = 3000;
const WAIT_SECONDS = 30; // so that the search of an app that has been killed lapses

/**
 * @typedef {object} SearchOptions
 * @property {AbortSignal} [signal] Cancels the search, unless it has just been matched.
 * @property {(waiting: { game: Game, partyCode?: string }) => void} [onWaiting]
 */

/**
 * A search's seat, as it is stored. `token` is the seat's, unless its player repeats the search.
 * @typedef {{ owner?: string, body: MatchmakingRequest, repeats: boolean }} Ask
 * @typedef {Ask & { id: string, color: SeatColor, token?: string, partyCode?: string }} Seat
 */

/** @param {Seat} seat */
const nameOf = ({ id, color }) => `search.${id}.${color}`;

/** @param {Ask} ask @param {JoinedGame} reply @returns {Seat} */
const seatOf = (ask, { game, color, seat_token, party_code }) => ({
  ...ask,
  id: game.id,
  color,
  token: ask.repeats ? undefined : seat_token,
  partyCode: party_code,
});

/** @param {unknown} error @returns {never} */
function throwEnded(error) {
  if (!hasCode(error, "unauthorized", "forbidden", "not_found")) throw error;
  const detail = "The search has lost its seat: it lapsed, or its player left or moved.";
  throw new LudoError({ code: "search_ended", reason: error.reason, detail });
}

export class Searches {
  #tables;
  #store;
  /** @type {Set<AbortController>} */
  #running = new Set();
  /** The latest seat of each search that has not ended, and its end. @type {Map<AbortSignal, { seat?: Seat, ended?: Promise<unknown> }>} */
  #progress = new Map();

  /** @param {Tables} tables @param {Store} store @param {Outbox} outbox */
  constructor(tables, store, outbox) {
    this.#tables = tables;
    this.#store = store;
    outbox.onOutcome(
      ({ request, reply }) => reply && request.ask && this.#save(seatOf(request.ask, reply)),
    );
  }

  /** @param {MatchmakingRequest} wanted @param {SearchOptions} options */
  async run(wanted, { signal, onWaiting }) {
    throwIfAborted(signal);
    const { account } = this.#tables;
    const { id: owner, token } = account;
    // Only a repeated search can move to a better table. Any other is renewed with its seat's
    // token, which cannot seat again someone who has left.
    const repeats = Boolean(owner) && wanted.may_move !== false && (wanted.party_size ?? 1) === 1;
    const body = {
      ...(!wanted.queue && { wait_seconds: WAIT_SECONDS }),
      ...wanted,
      ...(repeats && { may_move: true }),
    };
    const playerToken = () => (account.id === owner ? account.token : token);
    const stopping = new AbortController();
    const stop = () => stopping.abort();
    this.#running.add(stopping);
    signal?.addEventListener("abort", stop);
    try {
      const ask = { owner, body, repeats };
      // One that is being cancelled would give up this one's seat.
      const leaving = [...this.#progress].filter(([other]) => other.aborted);
      const found = Promise.allSettled(leaving.map(([, { ended }]) => ended)).then(() =>
        this.#find(ask, playerToken, stopping.signal, onWaiting),
      );
      this.#progress.set(stopping.signal, { ended: found });
      const seat = await found;
      // If the client has been closed, a match is left for `resume`.
      if (seat && this.#running.has(stopping)) return await this.#sitDown(seat);
      throw abortError(signal?.aborted ? signal : stopping.signal);
    } finally {
      this.#running.delete(stopping);
      this.#progress.delete(stopping.signal);
      signal?.removeEventListener("abort", stop);
    }
  }

  /** Opens the games of stored searches that have been matched. @param {() => void} requireOpen */
  async resume(requireOpen) {
    for (const seat of await this.#stored()) {
      const game = await this.#lookOrDrop(seat);
      if (game?.started_at) await this.#sitDown(seat, requireOpen);
    }
  }

  close() {
    for (const stopping of this.#running) stopping.abort();
    this.#running.clear();
  }

  /**
   * The seat once its game has begun, or nothing if it has been given up. The signal cuts no request
   * short, since only a reply says which seat to give up.
   * @param {Ask} ask @param {() => string | undefined} playerToken @param {AbortSignal} signal
   * @param {SearchOptions["onWaiting"]} onWaiting
   */
  async #find(ask, playerToken, signal, onWaiting) {
    if (signal.aborted) return undefined;
    let { seat, game } = (await this.#earlier(ask)) ?? (await this.#ask(ask, playerToken()));
    const renewMs = Math.min(RENEW_MS, ((ask.body.wait_seconds ?? Infinity) * 1000) / 3);
    const watch = new Watch(this.#tables);
    try {
      while (!game.started_at && !signal.aborted) {
        Object.assign(this.#progress.get(signal) ?? {}, { seat });
        notify(onWaiting, { game, partyCode: seat.partyCode });
        const hasBegun = await watch.untilBegun(game, renewMs, signal);
        if (hasBegun && (await this.#matched(seat, playerToken()))) return seat;
        if (!signal.aborted) ({ seat, game } = await this.#renew(seat, playerToken()));
      }
    } catch (error) {
      if (await this.#giveUp(seat, playerToken(), 0).catch(() => {})) return seat;
      throw error;
    } finally {
      watch.close();
    }
    return game.started_at ? seat : this.#giveUp(seat, playerToken());
  }

  /** Where this search was left, by a process that has since ended. @param {Ask} ask */
  async #earlier({ owner, body }) {
    const isSame = (/** @type {Seat} */ seat) =>
      JSON.stringify([seat.owner, seat.body]) === JSON.stringify([owner, body]);
    for (const seat of (await this.#stored()).filter(isSame)) {
      const game = await this.#lookOrDrop(seat);
      const isTaken = [...this.#progress.values()].some(
        (other) => other.seat && nameOf(other.seat) === nameOf(seat),
      );
      // A game that is over is left for `resume`.
      if (game && !isOver(game) && !isTaken) return { seat, game };
    }
  }

  /** @param {Ask} ask @param {string} [token] @returns {Promise<{ seat: Seat, game: Game }>} */
  async #ask({ owner, body, repeats }, token) {
    const [tables, ask] = [this.#tables, { owner, body, repeats }];
    // The service knows a player's repeat without a key, and then has no receipt to keep.
    const reply = await (repeats
      ? tables.http.send({ path: PATH, body, token })
      : tables.send(PATH, body, {
          ask,
          token,
          isRepeatable: true,
          giveUpAt: Date.now() + 2000 * WAIT_SECONDS,
        }));
    const seat = seatOf(ask, reply);
    if (repeats) await this.#save(seat);
    return { seat, game: reply.game };
  }

  /** @param {Seat} seat @param {string} [playerToken] */
  async #renew(seat, playerToken) {
    const rejoin = () =>
      this.#tables.api.joinGameById(seat.id, {}, { token: seat.token ?? playerToken });
    if (!seat.repeats) return { seat, game: (await rejoin().catch(throwEnded)).game };
    // A game can begin and end while the network is down, and a repeat would be a new search.
    const game = await this.#look(seat, playerToken);
    if (game?.started_at) return { seat, game };
    // If the player has left on purpose, or searched for something else, it is not repeated.
    if (!game)
      await rejoin().catch(
        (error) => MAY_REENTER.includes(error.reason ?? error.code) || throwEnded(error),
      );
    const next = await this.#ask(seat, playerToken);
    if (nameOf(next.seat) === nameOf(seat)) return next;
    const missed = await this.#matched(seat, playerToken).catch(() => {});
    if (!missed) return this.#drop(seat).then(() => next);
    await this.#giveUp(next.seat, playerToken).catch(() => {});
    return { seat, game: missed };
  }

  /**
   * Gives the seat back if it has just been matched, since someone is now waiting for this player.
   * If the outcome is unknown, the seat stays in the storage.
   * @param {Seat} seat @param {string} [playerToken] @param {number} [retrySeconds]
   */
  async #giveUp(seat, playerToken, retrySeconds) {
    const token = seat.token ?? playerToken;
    try {
      await this.#tables.api.leaveGame(seat.id, {}, { token, retrySeconds });
    } catch (error) {
      const isRefused = error instanceof LudoError && Number(error.status) < 429;
      if (!isRefused) throw error;
      const hasBegun = hasCode(error, "game_not_waiting");
      if (hasBegun && (await this.#matched(seat, playerToken))) return seat;
    }
    await this.#drop(seat);
  }

  /** The game, if the seat is still this search's. @param {Seat} seat @param {string} [playerToken] */
  async #look({ id, color, token }, playerToken) {
    const gone = ignoring("not_found", ...(token ? ["unauthorized"] : []));
    const game = await this.#tables.api
      .getGame(id, {}, { token: token ?? playerToken })
      .catch(gone);
    return game?.my_colors?.includes(color) ? game : undefined;
  }

  /** The game, if it has begun with this seat. @param {Seat} seat @param {string} [playerToken] */
  async #matched(seat, playerToken) {
    const game = await this.#look(seat, playerToken);
    return game?.started_at ? game : undefined;
  }

  /** The game of a stored seat, if it has begun or still may. @param {Seat} seat */
  async #lookOrDrop(seat) {
    const game = await this.#look(seat, this.#tables.account.token);
    if (game?.started_at || game?.status === "waiting") return game;
    await this.#drop(seat);
  }

  /** @param {Seat} seat @param {() => void} [requireOpen] */
  async #sitDown(seat, requireOpen) {
    const table = await this.#tables.open(
      seat.id,
      { token: seat.owner ? undefined : seat.token },
      requireOpen,
    );
    await this.#drop(seat);
    return table;
  }

  /** @returns {Promise<Seat[]>} */
  async #stored() {
    return (await this.#store.readAll("search.")).filter((seat) => this.#tables.isOwn(seat));
  }

  /** @param {Seat} seat */
  #save(seat) {
    return this.#store.write(nameOf(seat), seat);
  }

  /** @param {Seat} seat */
  #drop(seat) {
    return this.#store.remove(nameOf(seat));
  }
}

/** Follows the table at which a search waits, to hear at once that its game has begun. */
class Watch {
  #tables;
  /** @type {{ id: string, follower: Follower, begun: Promise<boolean> } | undefined} */
  #current;

  /** @param {Tables} tables */
  constructor(tables) {
    this.#tables = tables;
  }

  /** @param {Game} game @param {number} ms @param {AbortSignal} signal */
  async untilBegun(game, ms, signal) {
    if (this.#current?.id !== game.id) {
      this.close();
      const { http, stream } = this.#tables;
      let announce = (/** @type {boolean} */ _) => {};
      const begun = new Promise((resolve) => {
        announce = resolve;
      });
      const onChange = (/** @type {{ game: Game }} */ now) => now.game.started_at && announce(true);
      this.#current = {
        id: game.id,
        follower: new Follower(http, game, { stream, onChange }),
        begun,
      };
    }
    const hasBegun = await within(this.#current.begun, ms, signal).catch(() => false);
    if (hasBegun) this.close();
    return hasBegun;
  }

  close() {
    this.#current?.follower.close();
    this.#current = undefined;
  }
}
