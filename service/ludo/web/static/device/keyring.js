// The tokens that this device holds, by game. The service cannot show one again.

import { ignoring } from "../client/index.js";
import { ludo } from "./service.js";
import { device } from "./storage.js";

/** Fires `change` when this tab learns something of a game that is held. */
export const keyring = new EventTarget();

const fireChange = () => keyring.dispatchEvent(new Event("change"));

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
  const held = device.read(`held.${id}`) ?? { id, number: nextNumber() };
  device.write(`held.${id}`, { ...held, ...changes });
}

/** A game's number on this device, by which the page can tell the player which it means. */
export function nextNumber() {
  const number = (device.read("count") ?? 0) + 1;
  device.write("count", number);
  return number;
}

/** The stage of a game that the player has been shown: `waiting`, `active` or `done`. */
export const stageShown = (id) => device.read(`shown.${id}`);

export function markShown(id, stage) {
  if (isHeld(id) && stageShown(id) !== stage) device.write(`shown.${id}`, stage);
}

/** The player has left a game that is not yet to be resigned, or has come back to it. */
export function markAbandoned(id, isAbandoned) {
  if (Boolean(keysOf(id).isAbandoned) === isAbandoned) return;
  hold(id, { isAbandoned });
  fireChange();
}

/** Keeps the tokens that a reply brings, and `facts`. A rematch takes over those of `parentId`. */
export function keep(reply, parentId, facts) {
  const { game, host_token, seat_tokens, seat_token, color, join_code } = reply;
  if (parentId) passOn(parentId, game.id);
  const held = keysOf(game.id);
  hold(game.id, {
    host: host_token ?? held.host,
    seats: { ...held.seats, ...seat_tokens, ...(seat_token && { [color]: seat_token }) },
    ...facts,
    ...(join_code && { joinCode: join_code }),
  });
  note(game);
}

function passOn(parentId, id) {
  const [parent, held] = [keysOf(parentId), keysOf(id)];
  hold(id, {
    parentId,
    isRematch: true,
    isMatchmade: parent.isMatchmade,
    host: held.host ?? parent.host,
    seats: { ...parent.seats, ...held.seats },
  });
}

/** Keeps enough of a game that is held to list it and to invite to it. */
export function note(game) {
  if (!isHeld(game.id)) return;
  const held = keysOf(game.id);
  const rematchId = game.rematch_id;
  if (rematchId && !held.rematchId && !isHeld(rematchId)) passOn(game.id, rematchId);
  const withSteps = ({ pieces, ...seat }) => ({ ...seat, steps: pieces.map((p) => p.progress) });
  const { arm_length, arms, pieces_to_win } = game.rules;
  device.write(`seen.${game.id}`, {
    players: game.seats.map(withSteps),
    course: { arm_length, arms, pieces_to_win },
    clock: game.clock,
    results: game.results,
    endReason: game.end_reason,
    status: game.status,
    version: game.version,
    turnColor: game.turn?.color,
    abortsOnTimeout: game.turn?.aborts_on_timeout,
    preset: game.rules.preset,
    dice: game.rules.dice,
    rematchId,
    createdAt: game.created_at,
    expiresAt: game.expires_at,
    seenAt: Date.now(),
    changedAt: (game.version === held.version && held.changedAt) || Date.now(),
    joinCode: game.join_code ?? held.joinCode,
  });
  fireChange();
}

/** The game as this token's holder sees it. Undefined if the game does not know the token. */
export function viewWith(id, token, signal, api = ludo.api) {
  return api.getGame(id, {}, { token, signal }).catch(ignoring("unauthorized"));
}

/**
 * Drops the tokens of seats that were given away, and learns the join code. A stream tells neither,
 * since it is the same for everyone.
 */
export async function checkTokens(id, signal, api) {
  const { host, seats } = keysOf(id);
  let latest;
  for (const token of [host, ...Object.values(seats)].filter(Boolean)) {
    const game = await viewWith(id, token, signal, api);
    if (game) latest = { join_code: latest?.join_code, ...game };
    else dropToken(id, token);
  }
  // Only now, or a seat that was given away would pass for the player's for a moment.
  if (isHeld(id)) note(latest ?? (await viewWith(id, null, signal, api)));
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
  for (const name of ["held", "seen", "shown", "told", "witnessed"]) device.write(`${name}.${id}`);
  fireChange();
}

export const hasSeat = (id) => Object.keys(keysOf(id).seats).length > 0;
