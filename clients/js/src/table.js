/** @import { ActionResult, Game, Move, MoveRequest, RollRequest, SeatActionRequest, SeatColor, StartRequest, Turn } from "../spec.js" */
/** @import { LudoError } from "./errors.js" */
/** @import { Change, Emote, Position } from "./follower.js" */
/** @import { Held } from "./seats.js" */
/** @import { Tables } from "./tables.js" */

import { verifyDice } from "./dice.js";
import { ConflictError, ignoring } from "./errors.js";
import { Follower, isOver } from "./follower.js";
import { Listeners } from "./listeners.js";
import { lostSeats, privateView } from "./seats.js";
import { within } from "./waiting.js";

/** One game, kept up to date until it is over or closed, and the actions of your seats in it. */
export class Table {
  #tables;
  #held;
  #follower;
  /** @type {Listeners<Change>} */
  #changeListeners = new Listeners();
  /** @type {Listeners<Emote>} */
  #emoteListeners = new Listeners();
  /** @type {Listeners<LudoError>} */
  #errorListeners = new Listeners();
  /** @type {Listeners<void>} */
  #waiters = new Listeners();
  /** What no listener has been told yet. @type {Omit<Change, "game">} */
  #unseen = { events: [] };
  /** Each die that was shown, by its event's `seq`. @type {Map<number, number>} */
  #rolls = new Map();
  /** @type {Error | undefined} */
  #ending;

  /** Tables come from `Ludo`. @param {Tables} tables @param {Held} held @param {Game} game @param {Position} position */
  constructor(tables, held, game, position) {
    this.#tables = tables;
    this.#held = held;
    this.id = game.id;
    /** The game as it is now. */
    this.game = privateView(game, game, held, []);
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
   * Returns a function that removes the listener.
   * @param {(change: Change) => void} listener
   */
  onChange(listener) {
    Promise.resolve().then(() => this.#tell());
    return this.#changeListeners.add(listener);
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
      await within(changed, Infinity, signal).finally(stop);
    }
    return this.game;
  }

  /**
   * Plays your seats to the end, and gives the finished game.
   * @param {(turn: Turn, game: Game) => Move | number | Promise<Move | number>} choose
   * @param {{ signal?: AbortSignal }} [options]
   */
  async play(choose, { signal } = {}) {
    for (;;) {
      const game = await this.until(() => this.myTurn || this.isOver, { signal });
      if (!game.turn) break;
      const [turn, seen] = [game.turn, { color: game.turn.color, expected_version: game.version }];
      const action =
        turn.phase === "roll"
          ? this.roll(seen)
          : within(Promise.resolve(choose(turn, game)), Infinity, signal).then((move) =>
              this.move(move, seen),
            );
      await within(action, Infinity, signal).catch(ignoring("version_conflict"));
    }
    this.close();
    return this.game;
  }

  /** A `version_conflict` means that the game had moved on. @param {RollRequest} [fields] */
  roll(fields) {
    return this.#asSeat("roll", { expected_version: this.game.version, ...fields });
  }

  /** @param {Move | number} move One of `turn.legal_moves`, or its piece. @param {Partial<MoveRequest>} [fields] */
  move(move, fields) {
    const piece = typeof move === "number" ? move : move?.piece;
    return this.#asSeat("move", { piece, expected_version: this.game.version, ...fields });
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

  /** @param {StartRequest} [fields] */
  start(fields) {
    return this.#act("start", { ...fields }, this.#held.host ?? this.#tokenFor(this.colors[0]));
  }

  abort() {
    return this.#act("abort", {}, this.#held.host);
  }

  /** It is not retried, since it would be pointless when late. @param {string} emote */
  async emote(emote) {
    const color = this.#actingColor;
    const options = { token: this.#tokenFor(color), retrySeconds: 0 };
    await this.#tables.api.sendEmote(this.id, { emote, color }, options);
  }

  /** Offers a rematch or accepts one, for all your seats. Gives the new game's table. */
  async rematch() {
    const { host, seats } = this.#held;
    const ask = (/** @type {SeatColor | undefined} */ color) =>
      this.#tables.enter(
        `${this.#follower.path}/rematch`,
        { color },
        { token: this.#tokenFor(color), gameId: this.id, held: { host, seats } },
      );
    const [first, ...others] = this.colors;
    const table = await ask(first);
    for (const color of others) await ask(color);
    return table;
  }

  /** Waits, after the game, until someone has asked for a rematch. @param {{ signal?: AbortSignal }} [options] */
  async rematchOffered({ signal } = {}) {
    await this.until(isOver, { signal });
    this.#follower.close();
    this.#ending = undefined;
    this.#follower = this.#follow(this.#follower.position, true);
    await this.until((game) => game.rematch_id, { signal }).finally(() => this.close());
  }

  /** Checks the finished game's dice against what this table saw. Gives the number of rolls. */
  async verifyDice() {
    const record = await this.#tables.api.getRecord(this.id);
    return verifyDice(record, { commitment: this.#held.commitment, rolls: this.#rolls });
  }

  /** Stops following the game. Unless it is over, `Ludo.resume` brings it back. */
  close() {
    this.#end(new Error("The table is closed."));
    if (this.isOver) this.#tables.forget(this.id);
  }

  /** Closes the table and drops its tokens. It does not resign. */
  async forget() {
    this.close();
    await this.#tables.forget(this.id);
  }

  /** Brings in a reply that you got some other way, or else reads the game. @param {ActionResult} [reply] */
  async refresh(reply) {
    // A seat may have been added, and an echo of the stream would not show it.
    this.game = privateView(this.game, reply?.game ?? this.game, this.#held, []);
    await (reply ? this.#follower.take(reply) : this.#follower.catchUp());
    return this.game;
  }

  get #actingColor() {
    return this.colors.find((color) => color === this.game.turn?.color) ?? this.colors[0];
  }

  /** Undefined stands for the key or the player's token. @param {SeatColor} [color] */
  #tokenFor(color) {
    return (color && !this.#tables.http.key && this.#held.seats[color]) || undefined;
  }

  /** @param {string} action @param {SeatActionRequest & Partial<MoveRequest>} [fields] */
  #asSeat(action, fields = {}) {
    const isNamed = fields.external_id || fields.player_id;
    const color = fields.color ?? (isNamed ? undefined : this.#actingColor);
    return this.#act(action, { ...fields, color }, this.#tokenFor(color));
  }

  /** @param {string} action @param {object} body @param {string} [token] */
  async #act(action, body, token) {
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
    return this.game;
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
        if (this.isOver && !lingers) this.#end(new Error("The game is over."));
      },
      onError: (error) => {
        this.#end(error);
        this.#tables.forget(this.id);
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
      this.#unseen = {
        events: this.#unseen.events.filter(({ seq }) => seq <= rewoundTo),
        rewoundTo: Math.min(rewoundTo, this.#unseen.rewoundTo ?? rewoundTo),
      };
    }
    for (const { seq, die } of events) if (die) this.#rolls.set(seq, die);
    this.#unseen.events.push(...events);
    this.#tell();
    this.#waiters.notify();
  }

  /** The position is stored only once the listeners have had the events before it. */
  #tell() {
    if (this.#changeListeners.isEmpty) return;
    const [change, position] = [{ game: this.game, ...this.#unseen }, this.#follower.position];
    this.#unseen = { events: [] };
    this.#changeListeners.notify(change);
    if (this.isOver) this.#tables.forget(this.id);
    else if (!this.#ending) this.#tables.savePosition(this.id, position);
  }

  /** @param {Error} why */
  #end(why) {
    this.#ending ??= why;
    this.#follower.close();
    this.#tables.release(this);
    this.#waiters.notify();
  }
}
