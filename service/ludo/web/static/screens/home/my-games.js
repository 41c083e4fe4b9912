// The games in which this device still has something to do.

import { ignoring, send } from "../../client/http.js";
import { forget, heldGames, note } from "../../client/keyring.js";
import { Actions } from "../../game/actions.js";
import { presetOf, presetTitle } from "../../game/rules.js";
import { isIn, isOver, isPerson } from "../../game/seats.js";
import { nameOf, who } from "../../game/words.js";
import { confirmed } from "../../ui/confirm.js";
import { h, refill } from "../../ui/dom.js";

const WHEN = new Intl.DateTimeFormat(undefined, {
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
});

export function myGames(rulesets, signal) {
  const section = h("section.unfinished");

  function show() {
    const rows = unfinished().map((held) => row(held, rulesets, show));
    refill(section, rows.length > 0 && [h("h2", {}, "Carry on"), h("ol", {}, rows)]);
  }

  /** One at a time, since they may be many. What was stored is shown meanwhile. */
  async function update() {
    for (const { id } of unfinished()) {
      const game = await send({ path: `v1/games/${id}` }, signal).catch(ignoring("not_found"));
      if (game) note(game);
      else forget(id);
      show();
    }
  }

  // One that is unfinished may have had its life extended from another device.
  for (const held of heldGames()) {
    if (!isUnfinished(held) && Date.parse(held.expiresAt) < Date.now()) forget(held.id);
  }
  show();
  update().catch(() => {}); // each game's own screen will say what is wrong
  return section;
}

const mySeats = ({ players = [], seats }) =>
  players.filter((seat) => seats[seat.color] && isPerson(seat));

function isUnfinished(held) {
  const isHosting = held.host && held.status === "waiting";
  return !isOver(held) && Boolean(isHosting || mySeats(held).some(isIn));
}

const unfinished = () => heldGames().filter(isUnfinished).reverse();

function row(held, rulesets, onRemoved) {
  const { id, players, preset, createdAt } = held;
  const facts = [
    state(held),
    preset && presetTitle(presetOf(rulesets, preset)),
    createdAt && WHEN.format(new Date(createdAt)),
  ].filter(Boolean);

  async function remove() {
    const detail = "You give up your seat, and cannot come back to it.";
    if (!(await confirmed("Remove this game?", "Remove", detail))) return;
    new Actions(() => ({ id, status: held.status, seats: players })).abandon();
    onRemoved();
  }

  const link = h(
    "a.button",
    { id: `open-${id}`, href: `#/game/${id}` },
    h("span.players", {}, players.map(who)),
    h("span.hint", {}, facts.join(" · ")),
  );
  const label = `Remove the game of ${players.map(nameOf).join(", ")}`;
  return h("li", {}, link, h("button.quiet", { onclick: remove, "aria-label": label }, "×"));
}

function state(held) {
  if (held.status === "waiting") return held.isSearch ? "Searching" : "Waiting for players";
  return mySeats(held).some(({ color }) => color === held.turnColor) ? "Your turn" : "In play";
}
