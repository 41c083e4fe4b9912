// A search for opponents, kept alive until it is matched or cancelled.

/** @import { Game, MatchmakingRequest } from "../spec.js" */
/** @import { Table } from "./table.js" */
/** @import { Tables } from "./tables.js" */

import { hasCode, LudoError } from "./errors.js";
import { abortError, notify, throwIfAborted, within } from "./waiting.js";

const RENEW_MS = 3000;
const WAIT_SECONDS = 30; // so that the search of an app that has been killed lapses

/**
 * @typedef {object} SearchOptions
 * @property {AbortSignal} [signal] Cancels the search, unless it has just been matched.
 * @property {(waiting: { game: Game, partyCode?: string }) => void} [onWaiting]
 */

/** @param {Table} table */
const isMatched = ({ game, colors }) => Boolean(game.started_at) && colors.length > 0;

/** @param {Tables} tables @param {MatchmakingRequest} wanted @param {SearchOptions} options */
export async function search(tables, wanted, { signal, onWaiting }) {
  throwIfAborted(signal);
  // A backend can have several of its players at one table.
  const who = { external_id: wanted.external_id, player_id: wanted.player_id };
  const hasPlayer = tables.account.token || who.external_id || who.player_id;
  // Only a repeated search can move to a better table. Any other is renewed by joining again.
  const repeats = Boolean(hasPlayer) && wanted.may_move !== false && (wanted.party_size ?? 1) === 1;
  const body = {
    ...(!wanted.queue && { wait_seconds: WAIT_SECONDS }),
    ...wanted,
    ...(repeats && { may_move: true }),
  };
  const held = { search: JSON.stringify(body) };
  const renewMs = Math.min(RENEW_MS, ((body.wait_seconds ?? Infinity) * 1000) / 3);
  /** @type {string | undefined} */
  let partyCode;

  // No request is cut short by the signal, since only its reply says which seat to give up.
  async function ask() {
    const path = "v1/matchmaking";
    // The service knows a player's repeat without a key, and then has no receipt to keep.
    const reply = repeats
      ? await tables.http.send({ path, body, token: tables.account.token })
      : await tables.send(path, body, { held, giveUpAt: Date.now() + 2000 * WAIT_SECONDS });
    if (repeats) await tables.keep(reply, held);
    partyCode = reply.party_code;
    return tables.sitAt(reply);
  }

  /** @param {Table} table */
  async function renew(table) {
    if (!repeats) {
      await table.accept(who).catch((error) => isMatched(table) || Promise.reject(error));
      return table;
    }
    const next = await ask();
    if (next.id !== table.id) await table.forget();
    return next;
  }

  let table = (await earlierTable(tables, held.search)) ?? (await ask());
  try {
    while (!isMatched(table)) {
      if (signal?.aborted) return await cancel(tables, table, who, signal);
      notify(onWaiting, { game: table.game, partyCode });
      await matchOrPause(table, renewMs, signal);
      if (!isMatched(table) && !signal?.aborted) table = await renew(table);
    }
  } catch (error) {
    table.close();
    throw error;
  }
  return tables.endSearch(table);
}

/** Where a process that has since ended was waiting. @param {Tables} tables @param {string} search */
async function earlierTable(tables, search) {
  const held = (await tables.held()).find((other) => other.search === search);
  const table = held && (await tables.reopen(held.id));
  if (!table?.isOver) return table;
  await table.forget();
}

/** @param {Table} table @param {number} ms @param {AbortSignal} [signal] */
async function matchOrPause(table, ms, signal) {
  const pause = new AbortController();
  const matched = table.until(() => isMatched(table), { signal: pause.signal });
  // A table that has gone still takes its pause, so that nothing is asked in a tight loop.
  await within(
    matched.catch(() => new Promise(() => {})),
    ms,
    signal,
  ).catch(() => {});
  pause.abort();
}

/** @param {Tables} tables @param {Table} table @param {object} who @param {AbortSignal} signal */
async function cancel(tables, table, who, signal) {
  try {
    await table.leave(who);
  } catch (error) {
    // Someone is now waiting for this player, who would be penalised for not coming.
    if (hasCode(error, "game_not_waiting") && isMatched(table)) return tables.endSearch(table);
    if (!(error instanceof LudoError) || error.isUncertain) throw error;
    await table.forget();
  }
  throw abortError(signal);
}
