// What this device may do in one game, and the request for each.

import { forget, keysOf, markAbandoned } from "../device/keyring.js";
import { perform } from "../device/requests.js";
import { ludo } from "../device/service.js";
import { mySeats, rivals } from "../device/standing.js";
import { newSalt } from "../device/witness.js";
import { FRIENDS_CLOCK } from "./friends-clock.js";
import { isIn, isVacant } from "./seats.js";

/** `shown()` is the game that the player sees. */
export class Actions {
  constructor(shown) {
    this.shown = shown;
  }

  get keys() {
    return keysOf(this.shown().id);
  }

  get #held() {
    return { ...this.keys, players: this.shown().seats };
  }

  get mySeats() {
    return mySeats(this.#held);
  }

  /** The turn, if it is for someone on this device to play. */
  get myTurn() {
    const { turn } = this.shown();
    return this.mySeats.some((s) => s.color === turn?.color && !s.replaced) ? turn : undefined;
  }

  /** Whether the game goes on, and everyone on this device has finished or resigned. */
  get isOut() {
    const { mySeats } = this;
    return this.shown().status === "active" && mySeats.length > 0 && !mySeats.some(isIn);
  }

  /** Whether the game matters to someone on another device. */
  get hasOthers() {
    return rivals(this.#held).length > 0;
  }

  /** Whether the game will be called off unless someone elsewhere shows up for this turn. */
  get isAwaitingOther() {
    return Boolean(this.shown().turn?.aborts_on_timeout) && !this.myTurn;
  }

  get starterToken() {
    const { host, seats } = this.keys;
    const seated = this.shown().seats_can_start && this.mySeats.find((seat) => !isVacant(seat));
    return host ?? (seated ? seats[seated.color] : undefined);
  }

  roll() {
    const { id, version } = this.shown();
    const body = this.#asSeen({ salt: newSalt(this.shown()) });
    perform({ ...this.#asSeat(this.myTurn.color, "roll", body), sameAs: `roll ${id} ${version}` });
  }

  move({ piece, die }) {
    perform(this.#asSeat(this.myTurn.color, "move", this.#asSeen({ piece, die })));
  }

  start(openSeats) {
    perform(this.#request(this.starterToken, "start", this.#asSeen({ open_seats: openSeats })));
  }

  // The rest are meant whatever has happened since, so they name no version.

  /** Refused once the game has begun, so it never forfeits. */
  leave(color, thenCreates) {
    perform({ ...this.#asSeat(color, "leave"), spendsToken: true, thenCreates });
  }

  /** Leaves a table that this device cannot start, for one like it where it is the host. */
  moveToNewTable() {
    const { seats, rules, clock = FRIENDS_CLOCK } = this.shown();
    const { mySeats } = this;
    const again = (seat) => {
      const { color, kind, name, level } = seat;
      return kind === "bot" || mySeats.includes(seat)
        ? { color, kind, name, level }
        : { color, kind: "open" };
    };
    const settings = { seats: seats.map(again), rules, clock };
    mySeats.forEach(({ color }, at) => this.leave(color, at ? undefined : settings));
  }

  resign(color) {
    perform(this.#asSeat(color, "resign"));
  }

  resume(color) {
    perform(this.#asSeat(color, "resume"));
  }

  abort() {
    perform(this.#request(this.keys.host, "abort"));
  }

  /** Asks for a rematch of this game, or accepts one, for everyone on this device. */
  rematch() {
    for (const { color } of this.mySeats)
      perform({ ...this.#asSeat(color, "rematch"), opens: true });
  }

  /** Whether this is a rematch in which a seat that this device gave up is still open. */
  get canRejoin() {
    const { seats } = keysOf(this.keys.parentId);
    return this.shown().seats.some(({ kind, color }) => kind === "open" && seats[color]);
  }

  rejoin() {
    actionsIn(keysOf(this.keys.parentId)).rematch();
  }

  /** Takes up the invitations to this game. */
  accept() {
    for (const { color } of this.mySeats) perform(this.#asSeat(color, "join"));
  }

  /** This game's tokens work in its rematch too. */
  declineRematch(colors) {
    const gameId = this.shown().rematch_id;
    for (const color of colors) {
      const token = this.keys.seats[color];
      perform({ path: `v1/games/${gameId}/leave`, body: {}, token, gameId, spendsToken: true });
    }
  }

  emote(emote) {
    const { color } = this.myTurn ?? this.mySeats[0];
    // It is not retried, since it would be pointless when late.
    const options = { token: this.keys.seats[color], retrySeconds: 0 };
    return ludo.api.sendEmote(this.shown().id, { emote }, options);
  }

  /**
   * Gives up every seat and forgets the game, so that nobody is left waiting for this device. If a
   * game that was shown as waiting has begun, this is refused and the game is kept. One that may be
   * about to be called off is not resigned, which would lose it, until the other player shows up.
   */
  abandon() {
    const { id, status } = this.shown();
    if (this.isAwaitingOther) return markAbandoned(id, true);
    const [exit, body] = status === "waiting" ? ["leave", this.#asSeen()] : ["resign", {}];
    const seats = this.mySeats.filter(isIn);
    const requests =
      this.keys.host && !this.hasOthers
        ? [this.#request(this.keys.host, "abort", body)]
        : seats.map(({ color }) => this.#asSeat(color, exit));
    requests.forEach((request, at) =>
      perform({ ...request, forgetsGame: at === requests.length - 1 }),
    );
    if (!requests.length) forget(id);
  }

  #asSeen(body) {
    return { ...body, expected_version: this.shown().version };
  }

  #asSeat(color, action, body) {
    return this.#request(this.keys.seats[color], action, body);
  }

  #request(token, action, body = {}) {
    const gameId = this.shown().id;
    return { path: `v1/games/${gameId}/${action}`, body, token, gameId };
  }
}

/** For a game that is not on screen. */
export function actionsIn(held) {
  const turn = { color: held.turnColor, aborts_on_timeout: held.abortsOnTimeout };
  return new Actions(() => ({ ...held, seats: held.players, turn }));
}
