// What this device may do in one game, and the request for each.

import { keysOf } from "../client/keyring.js";
import { perform } from "../client/outbox.js";

const BOT_DELAY_MS = 650; // about as long as a step takes to show

export function createGame(settings) {
  const body = { auto_move: true, bot_delay_ms: BOT_DELAY_MS, ...settings };
  perform({ path: "v1/games", body, opens: true });
}

export function joinGame(code, name) {
  perform({ path: "v1/games/join", body: { join_code: code, name }, opens: true });
}

/** `shown()` is the game that the player sees. */
export class Actions {
  constructor(shown) {
    this.shown = shown;
  }

  get keys() {
    return keysOf(this.shown().id);
  }

  get mySeats() {
    const { seats } = this.keys;
    return this.shown().seats.filter((s) => seats[s.color] && (s.kind === "human" || s.replaced));
  }

  /** The turn, if it is for someone on this device to play. */
  get myTurn() {
    const { turn } = this.shown();
    return this.mySeats.some((s) => s.color === turn?.color && !s.replaced) ? turn : undefined;
  }

  roll() {
    perform(this.#asSeat(this.myTurn.color, "roll", this.#asSeen()));
  }

  move(piece) {
    perform(this.#asSeat(this.myTurn.color, "move", this.#asSeen({ piece })));
  }

  start(openSeats) {
    perform(this.#request(this.keys.host, "start", this.#asSeen({ open_seats: openSeats })));
  }

  /** With its version, or a game that had just begun would take it for a resignation. */
  leave(color) {
    perform({ ...this.#asSeat(color, "resign", this.#asSeen()), spendsToken: true });
  }

  // The rest are meant whatever has happened since, so they name no version.

  resign(color) {
    perform(this.#asSeat(color, "resign"));
  }

  resume(color) {
    perform(this.#asSeat(color, "resume"));
  }

  abort() {
    perform(this.#request(this.keys.host, "abort"));
  }

  /** Asks for a rematch, or accepts one, for everyone on this device. */
  rematch() {
    const asks = this.mySeats.map(({ color }) => this.#asSeat(color, "rematch"));
    perform(...asks.map((ask) => ({ ...ask, opens: true })));
  }

  #asSeen(body) {
    return { ...body, expected_version: this.shown().version };
  }

  #asSeat(color, action, body) {
    return this.#request(this.keys.seats[color], action, body);
  }

  #request(token, action, body = {}) {
    const { id: gameId, version } = this.shown();
    return { path: `v1/games/${gameId}/${action}`, body, token, gameId, version };
  }
}
