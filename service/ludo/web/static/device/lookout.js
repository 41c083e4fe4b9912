// Keeps what is known of the player's games up to date, whichever screen is shown. It polls, since
// a browser has too few connections for a stream each.

import { Ludo } from "../client/index.js";
import { actionsIn } from "../game/actions.js";
import { isOver } from "../game/seats.js";
import { pause } from "../ui/pause.js";
import { checkTokens, forget, hasSeat, heldGames, keysOf, note } from "./keyring.js";
import { connection } from "./service.js";
import { isListed, isMyTurn, isPlayingOthers, rivals, stageOf } from "./standing.js";

const SHORTEST_PAUSE_MS = 2000;
const LONGEST_PAUSE_MS = 8000; // while a clock could start, so that most of it is left
const QUIET_TIMES_A_PAUSE = 20;

// The player asked for none of this, so it shows no trouble, and is not among the page's API calls.
const { api } = new Ludo({ url: connection.url, retrySeconds: 0 });
const triedAt = new Map();

/** `shownId()` is the game on screen, which has a stream. */
export async function keepLookout(shownId) {
  for (const held of heldGames()) {
    if (!isListed(held) && Date.parse(held.expiresAt) < Date.now()) forget(held.id);
  }
  for (;;) {
    for (const { id } of heldGames().filter(mayChange)) {
      if (!document.hidden && id !== shownId() && isDue(keysOf(id))) await lookAt(id);
    }
    await pause(SHORTEST_PAUSE_MS / 2);
  }
}

/** An ended game can still bring the offer of a rematch. */
function mayChange(held) {
  if (isOver(held)) return !held.rematchId && hasSeat(held.id) && rivals(held).length > 0;
  // Bots do nothing until the player has.
  if (isMyTurn(held) && !held.clock && !rivals(held).length) return false;
  return hasSeat(held.id) || !held.status || stageOf(held) !== "done";
}

/** The longer a game has been quiet, the less often it is asked about. */
function isDue(held) {
  const { id, seenAt = 0, changedAt = seenAt } = held;
  const since = (time) => Math.abs(Date.now() - time); // as the device's clock can be set back
  const isUrgent = !seenAt || stageOf(held) === "waiting" || isPlayingOthers(held);
  const longest = isUrgent ? LONGEST_PAUSE_MS : Infinity;
  const gap = Math.min(since(changedAt) / QUIET_TIMES_A_PAUSE, longest);
  return Math.min(since(seenAt), since(triedAt.get(id) ?? 0)) >= Math.max(gap, SHORTEST_PAUSE_MS);
}

async function lookAt(id) {
  triedAt.set(id, Date.now());
  try {
    const game = await api.getGame(id);
    const { status = "waiting", version } = keysOf(id);
    // Seats change hands only until the game has begun.
    if (status === "waiting" && version !== game.version) await checkTokens(id, undefined, api);
    else note(game);
    if (keysOf(id).isAbandoned) finishLeaving(keysOf(id));
  } catch (error) {
    if (error.code === "not_found") forget(id);
    // Any other failure is tried again, and the game's own screen would explain it.
    else if (!error.code) reportError(error);
  }
}

/** Once the game has been called off, or the other player has shown up and would wait. */
function finishLeaving(held) {
  const actions = actionsIn(held);
  if (actions.isAwaitingOther) return;
  if (!isOver(held)) actions.abandon();
  forget(held.id); // the outbox has the token, and must not be asked again
}
