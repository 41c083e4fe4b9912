// Loads a game, and connects its table to the stream, the outbox and the keyboard.

import { getBoard, getRulesets } from "../client/catalog.js";
import { follow } from "../client/follow.js";
import { send } from "../client/http.js";
import { forget, keep, keysOf } from "../client/keyring.js";
import { outbox } from "../client/outbox.js";
import { Table } from "../game/table.js";
import { showProblem } from "../ui/notices.js";

const RECALLED_EVENTS = 60;

export async function gameScreen(gameId, signal) {
  const path = `v1/games/${encodeURIComponent(gameId)}`;
  const { version } = await send({ path }).catch((problem) => {
    if (problem.code === "not_found") forget(gameId);
    throw problem;
  });
  const after = Math.max(0, version - RECALLED_EVENTS);
  const { game, events } = await send({ path: `${path}/events?after=${after}` });
  const [board, rulesets] = await Promise.all([getBoard(game.rules.arm_length), getRulesets()]);
  signal.throwIfAborted();

  const table = new Table(game, board, rulesets, signal);
  for (const event of events) table.record(event, game);
  onUpdate(game, []);

  function onUpdate(latest, news) {
    table.playback.add(latest, news);
    if (latest.seats.some(({ kind }) => kind === "open")) learnJoinCode().catch(showProblem);
  }

  /** Streams are the same for everyone, so the code has to be asked for with a token. */
  async function learnJoinCode() {
    const { host, seats, joinCode } = keysOf(gameId);
    const token = host ?? Object.values(seats)[0];
    if (joinCode || !token) return;
    keep({ game: await send({ path, token }) });
    if (!signal.aborted) table.refresh();
  }

  function onKey({ key, ctrlKey, metaKey, altKey, repeat }) {
    if (ctrlKey || metaKey || altKey || repeat || document.querySelector("dialog")) return;
    if (key === "r" || key === "R") table.play.roll();
    if (/^[1-4]$/.test(key)) table.play.move(key - 1);
  }

  follow({
    gameId,
    cursor: game.version,
    onUpdate,
    onRewind: (earlier) => table.rewind(earlier),
    onGone: () => showProblem({ message: "This game was deleted, or has expired." }),
    signal,
  });
  outbox.addEventListener("change", () => table.refresh(), { signal });
  addEventListener("keydown", onKey, { signal });
  return table.element;
}
