// What this client holds in a game. The service cannot show a token again, and a live update is
// the same for everyone, so it says nothing of whose seats they are.

/** @import { CreatedGame, Event, Game, JoinedGame, SeatColor } from "../spec.js" */

/**
 * @typedef {object} Held
 * @property {string} id
 * @property {string} [owner] The player who was signed in.
 * @property {Partial<Record<SeatColor, string | null>>} seats Each seat's token, or null if the
 *   player's own token acts for it.
 * @property {number} seatedAt The game's version when the latest seat was taken.
 * @property {string} [host]
 * @property {string} [commitment] To the dice, as it was first seen while the game was in play.
 */

/**
 * Adds the tokens of a reply.
 * @param {Held} held @param {{ game: Game } & Partial<CreatedGame & JoinedGame>} reply
 */
export function addSeats(held, { game, events = [], host_token, seat_tokens, seat_token, color }) {
  const own = held.owner ? (color ? [color] : (game.my_colors ?? [])) : [];
  Object.assign(held.seats, seat_tokens, color && { [color]: seat_token });
  for (const mine of own) held.seats[mine] = null;
  held.host = host_token ?? held.host;
  held.seatedAt = events[events.length - 1]?.seq ?? game.version;
}

/** The held seats that have been freed since they were taken. @param {Held} held @param {Event[]} events */
export const lostSeats = (held, events) =>
  events.flatMap(({ type, seq, color }) =>
    type === "seat_left" && seq > held.seatedAt && color && color in held.seats ? [color] : [],
  );

/**
 * The game with the private fields that a live update leaves out.
 * @param {Game} game @param {Game} before @param {Held} held @param {Event[]} events
 * @returns {Game}
 */
export function privateView(game, before, held, events) {
  const freed = events.filter(({ type }) => type === "seat_left").map(({ color }) => color);
  const seats = game.seats.map((seat) => {
    const old = before.seats.find(({ color }) => color === seat.color && !freed.includes(color));
    const isPerson = seat.kind === "human" || seat.replaced || seat.left;
    return isPerson ? { ...only(old, "external_id", "player_id"), ...seat } : seat;
  });
  const mine = seats.filter(
    (s) => s.color in held.seats && (s.kind === "human" || s.replaced || s.left),
  );
  return {
    ...only(before, "metadata"),
    ...(game.status === "waiting" && only(before, "join_code")),
    ...game,
    seats,
    my_colors: mine.map(({ color }) => color),
  };
}

/** With the private fields of a reply. @param {Game} game @param {Game} seen @param {Held} held */
export const withPrivateFields = (game, seen, held) =>
  privateView({ ...game, ...only(seen, "metadata") }, seen, held, []);

/** @param {object | undefined} value @param {string[]} names */
const only = (value, ...names) =>
  Object.fromEntries(Object.entries(value ?? {}).filter(([name]) => names.includes(name)));
