// How a game came out. All of it is read from `results`, since `winners` and a seat's `place` tell
// only of the board, where a bot may have won for someone who had gone.

/** `{outcome, place}`, or undefined until the game has finished. */
export const resultOf = ({ results = [] }, { color }) =>
  results.find((result) => result.color === color && result.outcome !== "void");

export const isVoided = ({ status, results = [] }) =>
  status === "finished" && results.some(({ outcome }) => outcome === "void");

export const isFirst = (result) => result?.outcome === "won" || result?.outcome === "tied";

/** In play order where they have no place, or share one. */
export function seatsByPlace(game) {
  const place = (seat) => resultOf(game, seat)?.place ?? 0;
  return [...game.seats].sort((a, b) => place(a) - place(b));
}
