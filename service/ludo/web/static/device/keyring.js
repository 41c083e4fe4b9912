// The tokens that this device holds, by game. The service cannot show one again.

import { ignoring } from "../client/index.js";
import { ludo } from "./service.js";
import { device } from "./storage.js";

/** `{host, seats: {color: token}, joinCode}`, of which a watcher has none, and what `note` adds. */
export const keysOf = (id) => ({
  seats: {},
  ...device.read(`seen.${id}`),
  ...device.read(`held.${id}`),
});

export const isHeld = (id) => Boolean(device.read(`held.${id}`));

/** Newest first. */
export function heldGames() {
  const games = device.readAll("held.").map(({ id }) => keysOf(id));
  return games.sort((a, b) => (b.createdAt ?? "").localeCompare(a.createdAt ?? ""));
}

export function hold(id, changes) {
  device.write(`held.${id}`, { id, ...device.read(`held.${id}`), ...changes });
}

/** Keeps the tokens that a reply brings, and `facts`. A rematch takes over those of `parentId`. */
export function keep(reply, parentId, facts) {
  const { game, host_token, seat_tokens, seat_token, color, join_code } = reply;
  const [parent, held] = [keysOf(parentId), keysOf(game.id)];
  const given = { ...seat_tokens, ...(seat_token && { [color]: seat_token }) };
  hold(game.id, {
    ...(parentId && { isRematch: true, isMatchmade: parent.isMatchmade }),
    host: host_token ?? held.host ?? parent.host,
    seats: { ...parent.seats, ...held.seats, ...given },
    ...facts,
    ...(join_code && { joinCode: join_code }),
  });
  note(game);
}

/** Keeps enough of a game that is held to list it and to invite to it. */
export function note(game) {
  if (!isHeld(game.id)) return;
  const held = keysOf(game.id);
  device.write(`seen.${game.id}`, {
    players: game.seats.map(({ pieces, ...seat }) => seat),
    status: game.status,
    version: game.version,
    turnColor: game.turn?.color,
    preset: game.rules.preset,
    dice: game.rules.dice,
    rematchId: game.rematch_id,
    createdAt: game.created_at,
    expiresAt: game.expires_at,
    seenAt: Date.now(),
    joinCode: game.join_code ?? held.joinCode,
  });
}

/** The game as this token's holder sees it. Undefined if the game does not know the token. */
export function viewWith(id, token, signal) {
  return ludo.api.getGame(id, {}, { token, signal }).catch(ignoring("unauthorized"));
}

/**
 * Drops the tokens of seats that were given away, and learns the join code. A stream tells neither,
 * since it is the same for everyone.
 */
export async function checkTokens(id, signal) {
  const { host, seats } = keysOf(id);
  for (const token of [host, ...Object.values(seats)].filter(Boolean)) {
    const game = await viewWith(id, token, signal);
    if (game) note(game);
    else dropToken(id, token);
  }
}

export function dropToken(id, token) {
  if (!isHeld(id)) return;
  const { host, seats } = keysOf(id);
  hold(id, {
    host: host === token ? undefined : host,
    seats: Object.fromEntries(Object.entries(seats).filter(([, held]) => held !== token)),
  });
}

export function forget(id) {
  device.write(`held.${id}`);
  device.write(`seen.${id}`);
  device.write(`witnessed.${id}`);
}

export const hasSeat = (id) => Object.keys(keysOf(id).seats).length > 0;
