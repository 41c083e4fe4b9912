// The tokens that this device holds, by game. The service cannot show one again.

import { device } from "./storage.js";

const all = () => device.read("games") ?? {};

/** `{host, seats: {color: token}, joinCode}`, of which a watcher has none. */
export const keysOf = (id) => ({ seats: {}, ...all()[id] });

export const heldGames = () => Object.entries(all()).map(([id, keys]) => ({ id, ...keys }));

function update(id, changes) {
  device.write("games", { ...all(), [id]: { ...keysOf(id), ...changes } });
}

/** Keeps whatever tokens a reply brings. A rematch takes over those of the game `from`. */
export function keep(reply, from) {
  const { game, host_token, seat_tokens, seat_token, color, join_code } = reply;
  const held = keysOf(game.id in all() ? game.id : (from ?? game.id));
  update(game.id, {
    host: host_token ?? held.host,
    seats: { ...held.seats, ...seat_tokens, ...(seat_token && { [color]: seat_token }) },
    joinCode: join_code ?? game.join_code ?? keysOf(game.id).joinCode,
  });
  note(game);
}

/** Keeps enough of a game that is held to list it on the first screen. */
export function note(game) {
  if (!(game.id in all())) return;
  const players = game.seats.map(({ color, kind, name, level }) => ({ color, kind, name, level }));
  update(game.id, { players, status: game.status, expiresAt: game.expires_at, seenAt: Date.now() });
}

export function dropToken(id, token) {
  const { host, seats } = keysOf(id);
  update(id, {
    host: host === token ? undefined : host,
    seats: Object.fromEntries(Object.entries(seats).filter(([, held]) => held !== token)),
  });
}

export function forget(id) {
  device.write("games", Object.fromEntries(Object.entries(all()).filter(([held]) => held !== id)));
}

/** Only games that are over: one in play may have had its life extended from another device. */
export function forgetExpired() {
  for (const { id, status, expiresAt } of heldGames()) {
    const isOver = status === "finished" || status === "aborted";
    if (isOver && Date.parse(expiresAt) < Date.now()) forget(id);
  }
}
