// What can be done to a player. Whatever cannot be undone asks first.

import { confirmed } from "../../ui/confirm.js";
import { h } from "../../ui/dom.js";
import { action, field, lineForm, select } from "../parts/forms.js";
import { hrefOf, idText } from "../parts/layout.js";
import { counted, playerName } from "../parts/words.js";
import { ludo } from "../session.js";

const HOUR_MS = 3_600_000;
const LONGEST_REASON = 500;
const GAMES_COUNTED = 50;

const BAN_HOURS = [
  ["", "Until it is lifted"],
  ["1", "1 hour"],
  ["24", "1 day"],
  ["168", "7 days"],
  ["720", "30 days"],
];

export function playerActions(player, done) {
  return [
    action("Export", () => download(player)),
    action("Sign out everywhere", () => signOut(player, done)),
    player.banned
      ? action("Lift the ban", () => liftBan(player, done))
      : action("Ban", () => ban(player, done), "button.danger"),
    action("Delete", () => remove(player, done), "button.danger"),
  ];
}

export function renameForm(player, done) {
  const input = h("input", { id: "name", name: "name", value: player.name, dir: "auto" });
  async function rename() {
    const { name } = await ludo.api.editPlayer(player.id, { name: input.value.trim() });
    const news = name ? "Renamed." : "Their name is removed.";
    await done(`${news} Seats that they already have keep the old name.`);
  }
  return lineForm("Rename", rename, "Name", input);
}

async function download({ id }) {
  const text = JSON.stringify(await ludo.api.exportPlayer(id), null, 2);
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  h("a", { href, download: `${id}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000); // a browser may first ask where to save it
}

async function signOut(player, done) {
  const effect = player.external_id
    ? "All their tokens stop working. They keep their seats, and can sign in again."
    : "All their tokens stop working. A guest cannot sign in again, so they lose this account " +
      "unless your backend links it to an external id.";
  if (!(await ask("Sign out", player, effect))) return;
  await ludo.api.signOutPlayer(player.id);
  await done([named(player), " is signed out everywhere."]);
}

async function ban(player, done) {
  const reason = h("input", { maxlength: LONGEST_REASON, dir: "auto" });
  const hours = select({}, BAN_HOURS);
  const effect = [
    await gamesLost(player),
    "They are taken from waiting tables, are hidden from ladders, and cannot play.",
    field("Reason (optional, and in their export)", reason),
    field("For how long", hours),
  ];
  if (!(await ask("Ban", player, effect))) return;
  await ludo.api.editPlayer(player.id, {
    banned: true,
    ban_reason: reason.value.trim() || undefined,
    banned_until: hours.value ? new Date(Date.now() + hours.value * HOUR_MS) : undefined,
  });
  await done([named(player), " is banned."]);
}

async function liftBan(player, done) {
  await ludo.api.editPlayer(player.id, { banned: false });
  await done([named(player), " is no longer banned."]);
}

async function remove(player, done) {
  const effect = [
    await gamesLost(player),
    player.banned && h("b", {}, "Their ban goes too, so they can sign up again. "),
    "Their account, results, ratings and blocks are erased, and their name is taken from past ",
    "games. This cannot be undone, so export first if you need a copy.",
  ];
  if (!(await ask("Delete", player, effect))) return;
  await ludo.api.deletePlayer(player.id);
  await done([named(player), " is deleted."], hrefOf(["players"]));
}

async function gamesLost({ id }) {
  const query = { player_id: id, status: "active", limit: GAMES_COUNTED };
  const { items, next_cursor } = await ludo.api.listGames(query);
  if (!items.length) return "They have no game in play. ";
  const games = `${next_cursor ? "at least " : ""}${counted(items.length, "game")}`;
  return h("b", {}, `They forfeit ${games} in play. `);
}

const named = (player) => h("bdi", {}, playerName(player));

/** With the ids, since names are not unique. */
function ask(verb, player, effect) {
  const ids = [player.id, player.external_id].filter(Boolean).map(idText);
  return confirmed([`${verb} `, named(player), "?"], verb, [h("span.affected", {}, ids), effect]);
}
