// The games in which this device still has something to do.

import { checkTokens, forget, heldGames, keysOf } from "../../device/keyring.js";
import { outbox } from "../../device/requests.js";
import { Actions } from "../../game/actions.js";
import { rulesTitle } from "../../game/rules.js";
import { isIn, isOver } from "../../game/seats.js";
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
    show();
    for (const { id } of unfinished()) {
      // Any other failure leaves the row as it is, and the game's own screen will explain it.
      await checkTokens(id, signal).catch(({ code }) => code === "not_found" && forget(id));
      if (signal.aborted) return;
      show();
    }
  }

  // One that is unfinished may have had its life extended from another device.
  for (const held of heldGames()) {
    if (!isUnfinished(held) && Date.parse(held.expiresAt) < Date.now()) forget(held.id);
  }
  update();
  outbox.addEventListener("change", ({ detail }) => detail.isNew || update(), { signal });
  document.addEventListener("visibilitychange", () => document.hidden || update(), { signal });
  return section;
}

const mySeats = ({ players = [], seats }) => players.filter(({ color }) => seats[color]);

function isUnfinished(held) {
  const isHosting = held.host && held.status === "waiting";
  return !isOver(held) && Boolean(isHosting || mySeats(held).some(isIn));
}

const unfinished = () => heldGames().filter(isUnfinished);

function row(held, rulesets, onRemoved) {
  const { id, players, preset, dice, createdAt } = held;
  const facts = [
    state(held),
    preset && rulesTitle(rulesets, { preset, dice }),
    createdAt && WHEN.format(new Date(createdAt)),
  ].filter(Boolean);

  async function remove() {
    const held = keysOf(id); // as it is now, since a row that looks the same is not rebuilt
    const exit = held.status === "waiting" ? "give up your seat" : "resign";
    const detail = `You ${exit}, and cannot come back to it.`;
    if (!(await confirmed("Remove this game?", "Remove", detail))) return;
    new Actions(() => ({ ...held, seats: held.players })).abandon();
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
