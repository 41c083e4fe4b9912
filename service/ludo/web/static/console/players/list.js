// Finds a player by either id, and lists them all.

import { ignoring } from "../../client/index.js";
import { h } from "../../ui/dom.js";
import { field, findForm, select } from "../parts/forms.js";
import { card, hrefOf, idText, screen, tag } from "../parts/layout.js";
import { NUMBER, pagedTable } from "../parts/lists.js";
import { Mistake } from "../parts/problems.js";
import { playerLink, time } from "../parts/words.js";
import { ludo } from "../session.js";

const COLUMNS = [
  ["Player", (player) => [playerLink(player), player.banned && tag("Banned", "bad")]],
  ["External id", ({ external_id: id }) => (id ? idText(id) : tag("Guest"))],
  ["Player id", ({ id }) => idText(id)],
  ["Joined", ({ created_at }) => time(created_at)],
  ["Games", ({ games_played }) => games_played.toLocaleString(), NUMBER],
  ["Won", ({ games_won }) => games_won.toLocaleString(), NUMBER],
];

const SHOWN = [
  ["", "All players"],
  ["true", "Banned players"],
];

export async function playersScreen({ query: { banned }, signal }) {
  const onchange = ({ target }) => location.assign(hrefOf(["players"], { banned: target.value }));
  const list = pagedTable({
    columns: COLUMNS,
    fetchPage: (page) => ludo.api.listPlayers({ ...page, banned }, { signal }),
    ifEmpty: banned ? "Nobody is banned." : "This app has no players yet.",
    signal,
  });
  const filter = field("Show", select({ id: "banned", onchange }, SHOWN, banned));
  return screen(
    { title: "Players" },
    card(null, findForm("Player id or external id", find, signal)),
    card(null, h("div.field-grid", {}, filter), list),
  );
}

async function find(typed) {
  // Spaces, quotes and commas probably came with the pasting, but an external id may have its own.
  const bare = typed.replace(/^[\s\p{Cf}"'`“‘]+|[\s\p{Cf}"'`”’,;]+$/gu, "");
  const linked = typed.match(/player_\w+/)?.[0];
  for (const text of new Set([typed.trim(), typed, bare, linked].filter(Boolean))) {
    const id = (await byOwnId(text)) ?? (await byExternalId(text)) ?? (await bySeat(text));
    if (id) return hrefOf(["players", id]);
  }
  throw new Mistake("No player of this app has that id. Names cannot be searched.");
}

async function byOwnId(id) {
  if (!/^player_\w+$/.test(id)) return undefined;
  return (await ludo.api.getPlayer(id).catch(ignoring("not_found")))?.id;
}

async function byExternalId(external_id) {
  return (await ludo.api.listPlayers({ external_id })).items[0]?.id;
}

/** The list of players leaves out an id that has been seated but has never signed in. */
async function bySeat(external_id) {
  const { items } = await ludo.api.listGames({ external_id });
  const seats = items.flatMap((game) => game.seats);
  return seats.find((seat) => seat.external_id === external_id)?.player_id;
}
