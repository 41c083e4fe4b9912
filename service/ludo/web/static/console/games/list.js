// Finds a game by its id or its join code, and lists the app's games.

import { ignoring } from "../../client/index.js";
import { h } from "../../ui/dom.js";
import { field, findForm, select } from "../parts/forms.js";
import { card, hrefOf, screen } from "../parts/layout.js";
import { pagedTable } from "../parts/lists.js";
import { Mistake } from "../parts/problems.js";
import { gameLink, ladderLink, time } from "../parts/words.js";
import { ludo } from "../session.js";
import { STATUSES, seatNames, statusTags } from "./words.js";

const LADDERS_OFFERED = 100;

const COLUMNS = [
  ["Game", ({ id }) => gameLink(id)],
  ["Status", statusTags],
  ["Seats", seatNames],
  ["Queue", ({ queue }) => queue && h("bdi", {}, queue)],
  ["Ladder", ({ ladder }) => ladderLink(ladder)],
];
const CREATED = ["Created", ({ created_at }) => time(created_at)];
const LAST_EVENT = ["Last event", ({ last_event_at }) => time(last_event_at)];

const IDLE_SECONDS = [
  ["300", "5 minutes"],
  ["3600", "1 hour"],
  ["86400", "1 day"],
];

export function gamesTable(filters, options) {
  const { signal } = options;
  const fetchPage = (page) => ludo.api.listGames({ ...filters, ...page }, { signal });
  const columns = [...COLUMNS, filters.idle_seconds ? LAST_EVENT : CREATED];
  return pagedTable({ columns, fetchPage, ...options });
}

export async function gamesScreen({ query, signal }) {
  const { status, queue, ladder, idle_seconds } = query;
  const filters = { status, queue, ladder, idle_seconds };
  const [app, ladders] = await Promise.all([
    ludo.api.getApp({}, { signal }),
    ludo.api.listLadders({ limit: LADDERS_OFFERED }, { signal }),
  ]);

  function filter(name, label, choices) {
    const onchange = ({ target }) =>
      location.assign(hrefOf(["games"], { ...filters, [name]: target.value }));
    return field(label, select({ id: name, onchange }, [["", "Any"], ...choices], filters[name]));
  }

  const isFiltered = Object.values(filters).some(Boolean);
  const ifEmpty = isFiltered ? "No game fits these filters." : "This app has no games yet.";
  return screen(
    { title: "Games" },
    card(null, findForm("Game id, link or join code", find, signal)),
    card(
      null,
      h(
        "div.field-grid",
        {},
        filter("status", "Status", Object.entries(STATUSES)),
        filter(
          "queue",
          "Queue",
          Object.keys(app.queues).map((name) => [name, name]),
        ),
        filter(
          "ladder",
          "Ladder",
          ladders.items.map(({ name }) => [name, name]),
        ),
        filter("idle_seconds", "Idle for at least", IDLE_SECONDS),
      ),
      gamesTable(filters, { ifEmpty, signal }),
    ),
  );
}

/** An id is not looked up here, since the game's screen has something to offer even if it is gone. */
async function find(text) {
  const [id] = text.match(/game_\w+/) ?? [];
  if (id) return hrefOf(["games", id]);
  const code = text.trim().split("/").at(-1);
  const game = await ludo.api.lookUpJoinCode(code).catch(ignoring("not_found", "invalid_request"));
  if (game) return hrefOf(["games", game.id]);
  throw new Mistake("No waiting game has that join code, and a game’s id begins with “game_”.");
}
