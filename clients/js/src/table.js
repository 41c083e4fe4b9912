/** @import { Event, Game, Move, MoveRequest, RollRequest, SeatActionRequest, SeatColor, StartRequest, Turn } from "../spec.js" */
/** @import { Change, Emote, Position } from "./follower.js" */
/** @import { Held } from "./seats.js" */
/** @import { Tables } from "./tables.js" */

import { verifyDice } from "./dice.js";
import { ConflictError, ignoring, LudoError, TableClosedError } from "./errors.js";
import { Follower, isOver } from "./follower.js";
import { Listeners } from "./listeners.js";
import { lostSeats, privateView, withPrivateFields } from "./seats.js";
import { Teller } from "./teller.js";
import { reportUncaught, throwIfAborted, within } from "./waiting.js";

/** @typedef {Pick<SeatActionRequest, "color" | "external_id" | "player_id">} SeatChoice */

/** One game, kept up to date until it is over or closed, and the actions of your seats in it. */
export class Table {
  #tables;
  #held;
  #follower;
  #teller = new Teller(
    (game, position) => this.#onTold(game, position),
    (error) => this.#fail(error),
  );
  /** @type {Listeners<Emote>} */
  #emoteListeners = new Listeners();
  /** @type {Listeners<LudoError>} */
  #errorListeners = new Listeners();
  /** @type {Listeners<void>} */
  #waiters = new Listeners();
  /** Each die that was shown, by its event's `seq`. @type {Map<number, number>} */
  #rolls = new Map();
  /** The `seq` at which a seat last changed hands. */
  #seatedAt = 0;
  /** The last action, if its outcome is unknown. @type {{ choice: string, seen: object } | undefined} */
  #uncertain;
  /** How many calls would throw what a listener throws. */
  #waiting = 0;
  /** @type {unknown} */
  #ending;
  #hasFailed = false;
  #isForgotten = false;

  /** Tables come from `Ludo`. @param {Tables} tables @param {Held} held @param {Game} game @param {Position} position */
  constructor(tables, held, game, position) {
    this.#tables = tables;
    this.#held = held;
    this.id = game.id;
    /** The game as it is now. */
    this.game = privateView(game, game, held, []);
    this.#teller.add({ game: this.game, events: [] }, position);
    this.#follower = this.#follow(position);
  }

  /** The seats that you play. */
  get colors() {
    return this.game.my_colors ?? [];
  }

  /** The turn, if it is yours to play. */
  get myTurn() {
    const { turn, seats } = this.game;
    const seat = seats.find(({ color }) => color === turn?.color);
    return seat?.kind === "human" && this.colors.includes(seat.color) ? turn : undefined;
  }

  get isOver() {
    return isOver(this.game);
  }

  /**
   * The first call comes at once, with the events that no listener has had yet.
   * An async listener is awaited before the next change. Returns a function that removes it.
   * @param {(change: Change) => unknown} listener
   */
  onChange(listener) {
    return this.#teller.listen(listener);
  }

  /** @param {(emote: Emote) => void} listener */
  onEmote(listener) {
    return this.#emoteListeners.add(listener);
  }

  /** The game was deleted, has expired or is damaged. @param {(error: LudoError) => void} listener */
  onError(listener) {
    return this.#errorListeners.add(listener);
  }

  /**
   * Waits until the condition holds. Throws if the table closes first.
   * @param {(game: Game) => unknown} condition @param {{ signal?: AbortSignal }} [options]
   */
  async until(condition, { signal } = {}) {
    while (!condition(this.game)) {
      if (this.#ending) throw this.#ending;
      let stop = () => {};
      const changed = new Promise((resolve) => {
        stop = this.#waiters.add(resolve);
      });
      await this.#attend(within(changed, Infinity, signal)).finally(stop);
    }
    if (this.#hasFailed) throw this.#ending;
    return this.#shown();
  }

  /**
   * Plays your seats to the end, and gives the finished game.
   * @param {(turn: Turn, game: Game) => Move | number | Promise<Move | number>} choose
   * @param {{ signal?: AbortSignal }} [options]
   */
  play(choose, { signal } = {}) {
    const playOut = async () => {
      for (;;) {
        throwIfAborted(signal);
        const game = await this.until(() => this.myTurn || this.isOver, { signal });
        if (!game.turn) break;
        const [turn, seen] = [
          game.turn,
          { color: game.turn.color, expected_version: game.version },
        ];
        const choice = async () =>
          this.move(await within(Promise.resolve(choose(turn, game)), Infinity, signal), seen);
        const action = turn.phase === "roll" ? this.roll(seen) : choice();
        await within(action, Infinity, signal).catch(ignoring("version_conflict"));
      }
      await within(this.#teller.finish(), Infinity, signal);
      return this.game;
    };
    return this.#attend(playOut());
  }

  /** A `version_conflict` means that the game had moved on. @param {RollRequest} [fields] */
  roll(fields = {}) {
    return this.#asSeen("roll", fields);
  }

  /**
   * @param {Move | number} move One of `turn.legal_moves`, or its piece.
   * @param {Partial<MoveRequest>} [fields] A piece that has several moves needs `die`.
   */
  move(move, fields) {
    const { piece, die } = typeof move === "number" ? { piece: move } : (move ?? {});
    return this.#asSeen("move", { piece, die, ...fields });
  }

  /** @param {SeatActionRequest} [fields] */
  resign(fields) {
    return this.#asSeat("resign", fields);
  }

  /** From the bot that replaced you. @param {SeatActionRequest} [fields] */
  takeSeatBack(fields) {
    return this.#asSeat("resume", fields);
  }

  /** Takes up an invitation to this game. @param {SeatActionRequest} [fields] */
  accept(fields) {
    return this.#asSeat("join", fields);
  }

  /** Before the start, so it never forfeits. @param {SeatActionRequest} [fields] */
  async leave(fields) {
    const game = await this.#asSeat("leave", fields);
    if (!this.colors.length && !this.#held.host) await this.forget();
    return game;
  }

  /** @param {StartRequest} fields */
  start(fields) {
    return this.#act("start", fields, this.#hostToken ?? this.#tokenFor(this.colors[0]));
  }

  abort() {
    return this.#act("abort", {}, this.#hostToken);
  }

  /** It is not retried, since it would be pointless when late. @param {string} emote @param {SeatChoice} [seat] */
  async emote(emote, seat = {}) {
    const color = this.#colorOf(seat);
    const options = { token: this.#tokenFor(color), retrySeconds: 0 };
    await this.#tables.api.sendEmote(this.id, { ...seat, emote, color }, options);
  }

  /** Offers a rematch or accepts one, and gives its table. @param {SeatChoice} [seat] By default, all of yours. */
  async rematch(seat) {
    const { host, seats } = this.#held;
    const ask = (/** @type {SeatChoice} */ choice = {}) =>
      this.#tables.enter(`${this.#follower.path}/rematch`, choice, {
        token: this.#tokenFor(this.#colorOf(choice)),
        gameId: this.id,
        held: { host, seats },
      });
    if (seat || this.#tables.http.key) return ask(seat);
    const [first, ...others] = this.colors.map((color) => ({ color }));
    const table = await ask(first);
    for (const other of others) await ask(other);
    return table;
  }

  /** Waits, after the game, until someone has asked for a rematch. @param {{ signal?: AbortSignal }} [options] */
  async rematchOffered({ signal } = {}) {
    const requireOpen = this.#tables.guard();
    await this.until(isOver, { signal });
    requireOpen();
    this.#follower.close();
    this.#ending = undefined;
    this.#follower = this.#follow(this.#follower.position, true);
    this.#tables.lingering.add(this);
    await this.until((game) => game.rematch_id, { signal }).finally(() => this.close());
  }

  /** Checks the finished game's dice against what this table saw. Gives the number of rolls. */
  async verifyDice() {
    const record = await this.#tables.api.getRecord(this.id);
    return verifyDice(record, { commitment: this.#held.commitment, rolls: this.#rolls });
  }

  /** Stops following the game. Unless it is over, `Ludo.resume` brings it back. */
  close() {
    this.#end(new TableClosedError("The table is closed."));
    this.#shown();
  }

  /** Closes the table and drops its tokens. It does not resign. */
  async forget() {
    this.close();
    await this.#drop();
  }

  /** Reads the game as it is now. @param {{ game: Game, events?: Event[] }} [reply] One that you already have. */
  async refresh(reply) {
    const { game, events } = reply ?? { game: await this.#tables.view(this.id) };
    await (events ? this.#follower.take({ game, events }) : this.#follower.catchUp());
    const before = JSON.stringify(this.game);
    const seen = this.#seatedAt <= game.version ? game : this.game;
    this.game = withPrivateFields(this.game, seen, this.#held);
    if (JSON.stringify(this.game) !== before) this.#announce({ game: this.game, events: [] });
    return this.game;
  }

  /** The key never guesses whose action it is. @param {SeatChoice} seat */
  #colorOf({ color, external_id, player_id }) {
    if (color || external_id || player_id || this.#tables.http.key) return color;
    return this.colors.find((color) => color === this.game.turn?.color) ?? this.colors[0];
  }

  /** Undefined stands for the key or the player's token. @param {SeatColor} [color] */
  #tokenFor(color) {
    return (color && !this.#tables.http.key && this.#held.seats[color]) || undefined;
  }

  /** It would end at a sign-out, and the player's own token serves as well. */
  get #hostToken() {
    return this.#held.owner || this.#tables.http.key ? undefined : this.#held.host;
  }

  /**
   * The same choice straight after an unknown outcome is a repeat, though the game has moved on.
   * @param {string} action @param {RollRequest & Partial<MoveRequest>} fields
   */
  async #asSeen(action, fields) {
    const choice = JSON.stringify([action, fields]);
    const earlier = this.#uncertain?.choice === choice ? this.#uncertain : undefined;
    const seen = earlier?.seen ?? {
      expected_version: this.game.version,
      ...fields,
      color: this.#colorOf(fields),
    };
    this.#uncertain = undefined;
    return this.#asSeat(action, seen).catch((error) => {
      if (error instanceof LudoError && error.isUncertain) this.#uncertain = { choice, seen };
      throw error;
    });
  }

  /** @param {string} action @param {SeatActionRequest} [fields] */
  #asSeat(action, fields = {}) {
    const color = this.#colorOf(fields);
    return this.#act(action, { ...fields, color }, this.#tokenFor(color));
  }

  /** @param {string} action @param {object} body @param {string} [token] */
  async #act(action, body, token) {
    if (this.#ending && !this.isOver) throw this.#ending;
    let reply;
    try {
      reply = await this.#tables.send(`${this.#follower.path}/${action}`, body, {
        token,
        gameId: this.id,
      });
    } catch (error) {
      if (error instanceof ConflictError) await this.#follower.catchUp().catch(() => {});
      throw error;
    }
    // The action has been made, so a failure to read what else has happened is not its failure.
    await this.#follower.take(reply).catch(() => {});
    return this.#shown();
  }

  /** @param {Position} position */
  #follow(position, lingers = false) {
    return new Follower(this.#tables.http, this.game, {
      position,
      stream: this.#tables.stream,
      expectsMore: () => lingers,
      onEmote: (emote) => this.#emoteListeners.notify(emote),
      onChange: (change) => {
        this.#apply(change);
        if (this.isOver && !lingers) this.#end(new TableClosedError("The game is over."));
      },
      onError: (error) => {
        this.#end(error);
        this.#drop();
        this.#errorListeners.notify(error);
      },
    });
  }

  /** @param {Change} change */
  #apply({ game, events, rewoundTo }) {
    const lost = lostSeats(this.#held, events);
    for (const color of lost) delete this.#held.seats[color];
    if (lost.length) this.#tables.save(this.#held);
    this.game = privateView(game, this.game, this.#held, events);
    if (rewoundTo !== undefined) {
      this.#rolls = new Map([...this.#rolls].filter(([seq]) => seq <= rewoundTo));
      this.#seatedAt = Math.min(this.#seatedAt, rewoundTo);
    }
    for (const { seq, die, type } of events) {
      if (die) this.#rolls.set(seq, die);
      if (type === "seat_joined" || type === "seat_left") this.#seatedAt = seq;
    }
    this.#announce({ game: this.game, events, rewoundTo });
    // A live update does not say who has taken a seat.
    const isNewcomer = (/** @type {Event} */ { type, color, kind }) =>
      type === "seat_joined" &&
      kind !== "bot" &&
      !this.game.seats.find((seat) => seat.color === color)?.player_id;
    if (this.#tables.http.key && events.some(isNewcomer)) this.refresh().catch(() => {});
  }

  /** @param {Change} change */
  #announce(change) {
    this.#teller.add(change, this.#follower.position);
    this.#waiters.notify();
  }

  /** @param {Game} game @param {Position} position */
  async #onTold(game, position) {
    if (isOver(game)) await this.#drop();
    else if (!this.#isForgotten) await this.#tables.savePosition(this.#held, position);
  }

  /** The game, for an app that now has it. With no listener, nobody else is to be told of its end. */
  #shown() {
    if (this.isOver && !this.#teller.hasListeners) this.#drop();
    return this.game;
  }

  #drop() {
    this.#isForgotten = true;
    return this.#tables.forget(this.id);
  }

  /** @template T @param {Promise<T>} work */
  #attend(work) {
    this.#waiting++;
    return work.finally(() => this.#waiting--);
  }

  /** What a listener throws ends the table, and its change comes again after `resume`. @param {unknown} error */
  #fail(error) {
    if (!this.#waiting) reportUncaught(error);
    [this.#ending, this.#hasFailed] = [error, true];
    this.#tables.lastPositions.delete(this.id);
    this.#end(error);
  }

  /** @param {unknown} why */
  #end(why) {
    if (!this.#ending && this.#teller.hasListeners) {
      // The storage is behind until the listeners have finished.
      const { lastPositions } = this.#tables;
      lastPositions.set(this.id, this.#follower.position);
      this.#teller.finish().then(
        () => lastPositions.delete(this.id),
        () => {},
      );
    }
    this.#ending ??= why;
    this.#follower.close();
    this.#tables.release(this);
    this.#waiters.notify();
  }
}
