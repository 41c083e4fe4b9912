// The API's values in words.

import { capital, h } from "../../ui/dom.js";
import { link } from "./layout.js";

const END_REASONS = {
  home: "Pieces home",
  points: "On points",
  no_show: "No-show",
  event_limit: "Too many events",
};

const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const INSTANT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** `game_finished` as "Game finished". */
export const inWords = (value) => capital(value.replaceAll("_", " "));

export const endReason = (reason) => END_REASONS[reason] ?? inWords(reason);

export const counted = (number, noun) =>
  `${number.toLocaleString()} ${noun}${number === 1 ? "" : "s"}`;

/** In the browser's time zone. The exact time in UTC is its tooltip. */
export const time = (at, format = MOMENT) =>
  at && h("time", { datetime: at, title: at }, format.format(new Date(at)));

export const timeWithSeconds = (at) => time(at, INSTANT);

/** Of a player, a seat or a ladder's row. */
export const playerName = ({ name, external_id }) => name?.trim() || external_id || "Unnamed guest";

export const playerLink = (player) =>
  h("span.name", {}, link(["players", player.player_id ?? player.id], playerName(player)));

/** Enough of a game's id to tell it from its neighbours in a list. */
export const gameLink = (id) => h("code", { title: id }, link(["games", id], `…${id.slice(-8)}`));

export const ladderLink = (name) => name && link(["ladders", name], name);
