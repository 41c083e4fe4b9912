// One player: who they are, and their ratings, dice, games and results.

import { die } from "../../board/die.js";
import { ordinal } from "../../game/words.js";
import { h } from "../../ui/dom.js";
import { gamesTable } from "../games/list.js";
import { seatName } from "../games/words.js";
import { shareChart } from "../parts/charts.js";
import {
  card,
  columns,
  empty,
  facts,
  figures,
  idText,
  link,
  screen,
  tag,
} from "../parts/layout.js";
import { NUMBER, pagedTable, table } from "../parts/lists.js";
import {
  counted,
  endReason,
  gameLink,
  inWords,
  ladderLink,
  playerName,
  time,
} from "../parts/words.js";
import { ludo } from "../session.js";
import { playerActions, renameForm } from "./actions.js";

const ROWS_AT_A_TIME = 10;

const RESULT_COLUMNS = [
  ["Game", ({ game_id }) => gameLink(game_id)],
  ["Outcome", outcome],
  ["Against", ({ opponents }) => h("span.seats", {}, opponents.map(seatName))],
  ["Ending", ({ end_reason }) => endReason(end_reason)],
  ["Finished", ({ finished_at }) => time(finished_at)],
  ["Ladder", ({ ladder }) => ladderLink(ladder)],
  ["Rating", ({ rating_change: change }) => (change > 0 ? `+${change}` : change), NUMBER],
];

export async function playerScreen({ id, signal, done }) {
  const [player, stats] = await Promise.all([
    ludo.api.getPlayer(id, {}, { signal }),
    ludo.api.getStats(id, {}, { signal }),
  ]);
  const results = pagedTable({
    columns: RESULT_COLUMNS,
    fetchPage: (page) => ludo.api.listResults(player.id, page, { signal }),
    ifEmpty: "They have not finished a game that counts.",
    limit: ROWS_AT_A_TIME,
    signal,
  });
  const games = gamesTable(
    { player_id: player.id },
    { ifEmpty: "They have no games, or all have expired.", limit: ROWS_AT_A_TIME, signal },
  );
  return screen(
    {
      title: playerName(player),
      above: link(["players"], "Players"),
      tags: [!player.external_id && tag("Guest"), player.banned && tag("Banned", "bad")],
      actions: playerActions(player, done),
    },
    player.banned && banner(player),
    figures([
      ["Games", stats.games_played],
      ["Won", stats.games_won],
      ["Tied", stats.games_tied],
      ["Captures", stats.captures],
      ["No-shows", stats.no_shows],
    ]),
    columns(
      card("Account", account(player), renameForm(player, done)),
      card("Dice", dice(stats.dice)),
      card("Ratings", ratings(player, stats)),
    ),
    card("Games", games),
    card("Results", results),
  );
}

function banner({ banned_until: until, ban_reason: reason }) {
  return h(
    "p.problem.ban",
    {},
    h("b", {}, "Banned until ", time(until) ?? "the ban is lifted", ". "),
    reason && h("bdi", {}, reason),
  );
}

function account({ id, external_id, created_at, profile = {} }) {
  return facts([
    ["Player id", idText(id)],
    ["External id", external_id && idText(external_id)],
    ["Joined", time(created_at)],
    ...Object.entries(profile).map((pair) => pair.map((text) => h("bdi", {}, text))),
  ]);
}

function dice(counts) {
  const rolls = counts.reduce((sum, count) => sum + count);
  if (!rolls) return empty("They have no rolls in games that count.");
  const rows = counts.map((count, at) => [die(at + 1, "plain"), count]);
  return [
    shareChart("How often each face came up", rows),
    h("p.hint", {}, `Of ${counted(rolls, "roll")}. Over many, each face tends to 17%.`),
  ];
}

function ratings({ id, banned }, stats) {
  const rows = Object.entries(stats.ratings);
  if (!rows.length) return empty("They have not played a rated game.");
  // A ladder does not show a banned player.
  const toLadder = ([name]) => link(["ladders", name], name, { around: !banned && id });
  const columns = [
    ["Ladder", toLadder],
    ["Rating", ([, rating]) => h("b", {}, rating), NUMBER],
  ];
  return table(columns, rows);
}

function outcome({ outcome, place, opponents, partner }) {
  const isPlaced = outcome === "lost" && opponents.length > 1 && !partner;
  const tone = { won: "good", void: "warning" }[outcome];
  return tag(isPlaced ? `Lost, ${ordinal(place)}` : inWords(outcome), tone);
}
