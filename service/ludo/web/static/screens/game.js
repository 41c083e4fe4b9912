// Loads a game, and connects its table to the stream, the outbox and the keyboard.

import { getBoard, getRulesets } from "../device/catalog.js";
import { checkTokens, forget, markAbandoned } from "../device/keyring.js";
import { outbox } from "../device/requests.js";
import { ludo } from "../device/service.js";
import { witness } from "../device/witness.js";
import { damagedPrompt, gonePrompt } from "../game/prompts/over.js";
import { followRematch, inheritTokens } from "../game/rematch.js";
import { Table } from "../game/table.js";
import { onKey } from "../ui/dom.js";

const RECALLED_EVENTS = 60;
const CHANGES_OF_SEATS = ["seat_left", "seat_joined", "game_started"];

export async function gameScreen(gameId, signal) {
  markAbandoned(gameId, false);
  const { game, events, board, rulesets } = await load(gameId, signal).catch((problem) => {
    if (problem.code === "not_found") forget(gameId);
    throw problem;
  });
  signal.throwIfAborted();

  const table = new Table(game, board, rulesets, signal);
  let rematchId;
  // Who sat at a table before is no news, and at a stranger's table it would only puzzle.
  const isRecalled = ({ type }) => type !== "seat_joined" && type !== "seat_left";
  table.recall(game, events.filter(isRecalled));
  onUpdate(game, []);

  function onUpdate(latest, news) {
    witness(latest, news);
    table.take(latest, news);
    if (news.some(({ type }) => CHANGES_OF_SEATS.includes(type))) {
      inBackground(checkTokens(gameId, signal).then(() => table.refresh()));
    }
    if (latest.rematch_id && latest.rematch_id !== rematchId) {
      inBackground(followRematch(latest, (offer) => table.showOffer(offer), signal));
    }
    rematchId = latest.rematch_id;
  }

  /** The player asked for none of this, and the stream will say if the game has gone. */
  function inBackground(work) {
    work.catch((error) => signal.aborted || error.code || reportError(error));
  }

  const follower = ludo.follow(game, {
    onChange: ({ game: latest, events: news, rewoundTo }) =>
      rewoundTo === undefined ? onUpdate(latest, news) : table.rewind(latest),
    onEmote: (message) => table.showEmote(message),
    onError: ({ code }) => {
      if (code === "game_damaged") return table.close(damagedPrompt());
      forget(gameId);
      table.close(gonePrompt());
    },
    expectsMore: () => !rematchId && table.actions.mySeats.length > 0 && table.actions.hasOthers,
    signal,
  });
  const on = (type, handle) => outbox.addEventListener(type, handle, { signal });
  on("reply", ({ detail: { reply } }) => {
    if (reply.game.id === gameId) inBackground(follower.take(reply));
  });
  on("refusal", () => inBackground(follower.catchUp()));
  on("change", () => table.refresh());
  addEventListener("storage", () => table.refresh(), { signal }); // another tab may take a seat
  onKey(signal, ({ key, repeat }) => {
    if (repeat) return;
    if (key === "r" || key === "R") table.play.roll();
    if (/^[1-6]$/.test(key)) table.play.press(Number(key));
    if (key === "Escape") table.play.pick();
  });
  return table.element;
}

async function load(gameId, signal) {
  const game = await ludo.api.getGame(gameId, {}, { signal });
  const after = Math.max(0, game.version - RECALLED_EVENTS);
  // Side by side, since a clock may be running.
  const [page, board, rulesets] = await Promise.all([
    ludo.api.listEvents(gameId, { after }, { signal }),
    getBoard(game.rules),
    getRulesets(),
    inheritTokens(game, signal).then(() => checkTokens(gameId, signal)),
  ]);
  if (page.game.version > game.version && game.status === "waiting") {
    await checkTokens(gameId, signal); // as a seat may just have changed hands
  }
  return { ...page, board, rulesets };
}
