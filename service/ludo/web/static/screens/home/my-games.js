// The games in which the player has something to do, or an ending to see.

import { LAP } from "../../board/geometry.js";
import { badge } from "../../board/shapes.js";
import { getBoard } from "../../device/catalog.js";
import { forget, heldGames, keyring, keysOf } from "../../device/keyring.js";
import { isListed, mySeats, stageOf } from "../../device/standing.js";
import { actionsIn } from "../../game/actions.js";
import { rulesTitle } from "../../game/rules.js";
import { isVacant } from "../../game/seats.js";
import { NOT_SHOWN_UP, standing, titleOf } from "../../game/standing-words.js";
import { nameOf } from "../../game/words.js";
import { confirmed } from "../../ui/confirm.js";
import { h, refill } from "../../ui/dom.js";

export function myGames(rulesets, signal) {
  const list = h("ol.my-games", { "aria-label": "Your games" });
  const homes = new Map();

  /** The `progress` of a piece at home. A row has no bars until that is known. */
  function homeOf(course) {
    const name = String([course.arms, course.arm_length]);
    if (!homes.has(name)) {
      homes.set(name);
      getBoard(course).then(
        ({ home }) => homes.set(name, home) && show(),
        () => homes.delete(name),
      );
    }
    return homes.get(name);
  }

  function show() {
    const games = heldGames().filter(isListed);
    refill(
      list,
      games.map((held) => row(held, rulesets, held.course && homeOf(held.course))),
    );
  }

  show();
  keyring.addEventListener("change", show, { signal });
  addEventListener("storage", show, { signal });
  return list;
}

function row(held, rulesets, home) {
  const { id, players, preset, dice, course } = held;
  const { words, isNews } = standing(held);
  const rules = preset && rulesTitle(rulesets, { preset, dice, arms: course?.arms });
  const bars = home && players.filter((seat) => !isVacant(seat)).map((s) => bar(s, course, home));
  const link = h(
    "a.button",
    { id: `open-${id}`, href: `#/game/${id}` },
    h("span.standing", {}, h(isNews ? "strong" : "span", {}, words)),
    h("span.hint", {}, titleOf(held), rules && ` · ${rules}`, " · ", company(held)),
    h("span.bars", { "aria-hidden": "true" }, bars),
  );
  const label = `Remove ${titleOf(held)}`;
  const attributes = { id: `remove-${id}`, onclick: () => remove(id), "aria-label": label };
  return h("li", {}, link, h("button.quiet", attributes, "×"));
}

/** Who the player is up against. */
function company(held) {
  const mine = mySeats(held);
  const others = held.players.filter((seat) => mine.length > 1 || !mine.includes(seat));
  const isBot = ({ kind, replaced }) => kind === "bot" && !replaced;
  const count = (seats, one, many) =>
    seats.length > 0 && (seats.length > 1 ? `${seats.length} ${many}` : one);
  const isOpen = ({ kind }) => kind === "open";
  const parts = [
    ...others.filter((seat) => !isBot(seat) && !isOpen(seat)).map((s) => h("bdi", {}, nameOf(s))),
    count(others.filter(isBot), "a bot", "bots"),
    count(others.filter(isOpen), "an open seat", "open seats"),
  ].filter(Boolean);
  return parts.map((part, at) => [at > 0 && ", ", part]);
}

/** How far a seat has come, by the pieces that it needs at home. */
function bar({ color, steps }, { pieces_to_win: needed }, home) {
  const travelled = steps.map((progress) => (progress === LAP ? 0 : progress + 1));
  const best = travelled.sort((a, b) => b - a).slice(0, needed);
  const value = best.reduce((sum, each) => sum + each, 0);
  return h(`span.${color}`, {}, badge(color), h("progress", { value, max: needed * (home + 1) }));
}

async function remove(id) {
  const held = keysOf(id); // as it is now, since a row that looks the same is not rebuilt
  if (stageOf(held) === "done") return forget(id);
  const actions = actionsIn(held);
  const verb = held.status === "waiting" ? "leave it" : "resign";
  const exit = `You ${verb}, and cannot come back to it.`;
  const detail = ["With ", company(held), ". ", actions.isAwaitingOther ? NOT_SHOWN_UP : exit];
  if (await confirmed(`Remove ${titleOf(held)}?`, "Remove", detail)) actions.abandon();
}
