// Steps through a game, a move at a time. Each position is the service's, so no rule is needed here.

import { showHand } from "../board/die.js";
import { BoardView } from "../board/view.js";
import { getBoard } from "../device/catalog.js";
import { ludo } from "../device/service.js";
import { Hands } from "../game/hands.js";
import { Roster } from "../game/roster.js";
import { namesOf, position, roundOf, sentence } from "../game/words.js";
import { Review } from "../review/review.js";
import { h, onKey, refill } from "../ui/dom.js";
import { showNotice } from "../ui/notices.js";
import { explain } from "../ui/problems.js";

const ENDS = ["game_finished", "game_aborted", "game_voided"];
const STOPS = ["game_started", "moved", "seat_resigned", ...ENDS];

/** The console gives its own client, and its own address of the game. */
export async function replayScreen(gameId, signal, api = ludo.api, gameHref = `#/game/${gameId}`) {
  const record = await api.getRecord(gameId, {}, { signal });
  const board = await getBoard(record.rules);
  const stops = stopsOf(new Hands(record.rules).follow(record.events));
  const last = stops.length - 1;

  const view = new BoardView(board, record.rules);
  const roster = new Roster();
  const [title, caption] = [h("h1"), h("p.hint", { "aria-live": "polite" })];
  const die = h("div.die-holder");
  const slider = h("input", {
    type: "range",
    max: last,
    value: 0,
    "aria-label": "Step",
    oninput: () => goTo(slider.valueAsNumber),
  });
  const games = new Map();
  const [reviewHolder, accounts] = [h("div"), h("section.card.accounts", { hidden: true })];
  let isLoading = false;
  let review;

  async function show(at) {
    const event = stops[at];
    const { seq: version } = event;
    const game = games.get(at) ?? (await api.getGame(gameId, { version }, { signal }));
    games.set(at, game);
    const moves = event.type === "moved" ? [event] : [];
    view.show(game, namesOf(game), position(game, board));
    view.markTurn(event.color);
    view.preview(event.color, moves, moves);
    view.suggest(event.color, review?.show(at));
    roster.show(game, [], event.color);
    if (moves.length) showHand(die, asPlayed(event.hand));
    else die.replaceChildren();
    refill(title, at ? `Step ${at} of ${last}` : "The start");
    refill(caption, sentence(game, board, event), h("br"), roundOf(game));
  }

  /** One request at a time, so that dragging the slider fetches only what can be shown. */
  async function goTo(wanted) {
    slider.value = wanted; // which keeps it in range
    if (isLoading) return;
    isLoading = true;
    try {
      for (let shown; shown !== slider.valueAsNumber;) await show((shown = slider.valueAsNumber));
    } catch (error) {
      if (!signal.aborted) showNotice(explain(error));
    }
    isLoading = false;
  }

  /** The replay does not wait for it, and works without it. */
  async function addReview() {
    accounts.hidden = false;
    refill(accounts, h("p.hint", {}, "Reviewing the game…"));
    try {
      const reply = await api.getReview(gameId, {}, { signal });
      review = new Review(reply, { game: games.get(0), board, events: record.events, stops, goTo });
      reviewHolder.replaceChildren(review.element);
      refill(accounts, h("h2", {}, "Luck and skill"), review.accounts);
      goTo(slider.valueAsNumber);
    } catch (error) {
      if (signal.aborted) return;
      const again = h("button", { onclick: addReview }, "Try the review again");
      accounts.replaceChildren(h("p.hint", {}, explain(error)));
      if (error.code !== "no_review") accounts.append(again);
    }
  }

  const step = (by) => goTo(slider.valueAsNumber + by);
  const button = (label, sign, by, more) =>
    h("button", { "aria-label": label, onclick: () => step(by), ...more }, sign);
  const jumps = { ArrowLeft: -1, ArrowRight: 1, Home: -last, End: last };
  onKey(signal, ({ key }) => key in jumps && step(jumps[key]));
  await show(0);
  if (last && ENDS.includes(stops[last].type)) addReview();

  const panel = h(
    "section.card.panel",
    {},
    h("div.status", {}, die, h("div.words", {}, title, caption)),
    h(
      "div.choices",
      {},
      button("First step", "«", -last),
      button("Previous step", "‹", -1),
      slider,
      button("Next step", "›", 1, { "data-start": true }),
      button("Last step", "»", last),
    ),
    reviewHolder,
  );
  const back = h("a.button", { href: gameHref }, "Back to the game");
  const side = h("div.side", {}, panel, accounts, roster.element, back);
  return h("div.table.replay", {}, view.element, side);
}

/** The events that change the board. */
function stopsOf(events) {
  const stops = events.filter(({ type }) => STOPS.includes(type));
  return stops.length ? stops : [events[0]];
}

/** A step is about the die that it plays, so that one stands out and is not shown as spent. */
function asPlayed({ color, dice, playedAt }) {
  const marked = (one, at) => (at === playedAt ? { ...one, fate: "playing" } : one);
  return { color, dice: dice.map(marked) };
}
