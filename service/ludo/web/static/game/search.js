// Finding strangers. The seat is held only for as long as this page goes on asking for it.

import { ignoring } from "../client/index.js";
import { keep } from "../device/keyring.js";
import { connection, newClient } from "../device/service.js";
import { device } from "../device/storage.js";
import { pause } from "../ui/pause.js";
import { PACE } from "./starting.js";

export const SEARCH_SECONDS = 15;

// How long a seat outlasts a page that has gone without a word, as on a phone that is put away.
const HELD_SECONDS = 4;

// A stranger who was gone before the game began costs the other one clock, and nobody loses.
const STRANGERS_CLOCK = { seconds: 30, no_show: "abort" };

// It stores nothing, since a later visit must not carry on a search that nobody is watching.
const client = newClient({ retrySeconds: SEARCH_SECONDS });
let seat;

client.outbox.onOutcome(({ reply }) => {
  seat = reply;
  if (reply) keep(reply, undefined, { isSearch: true, isMatchmade: true });
});
addEventListener("pagehide", () => {
  if (seat) leaveWhileClosing(seat);
  else if (client.outbox.pending.length) device.write("lostSearchAt", Date.now());
});

/** Gives the game's id once it has begun. `signal` cancels it, unless it has just been matched. */
export async function findStrangers(wanted, { signal, onWaiting }) {
  const endsAt = performance.now() + SEARCH_SECONDS * 1000;
  await lostSeatLapsed();
  for (;;) {
    const body = {
      ...PACE,
      ...wanted,
      clock: STRANGERS_CLOCK,
      wait_seconds: HELD_SECONDS,
      bots_after_seconds: Math.max(0, Math.round((endsAt - performance.now()) / 1000)),
    };
    // A search that lapses, as on a slow network, begins again with the time that it had left.
    const table = await client
      .search(body, { signal, onWaiting })
      .catch(ignoring("search_ended"))
      .finally(() => (seat = undefined));
    if (!table) continue;
    await table.forget();
    return table.id;
  }
}

/** A page that closed before its reply could not leave, and the player must not meet themself. */
function lostSeatLapsed() {
  const since = Math.abs(Date.now() - (device.read("lostSearchAt") ?? 0));
  const left = Math.max(0, (HELD_SECONDS + 1) * 1000 - since);
  return pause(left);
}

/** Only a `keepalive` request outlives its page. It cannot forfeit a game that has just begun. */
function leaveWhileClosing({ game, seat_token }) {
  const headers = { Authorization: `Bearer ${seat_token}` };
  const url = `${connection.url}v1/games/${game.id}/leave`;
  fetch(url, { method: "POST", headers, keepalive: true }).catch(() => {});
}
