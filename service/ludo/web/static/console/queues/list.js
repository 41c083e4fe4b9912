// The app's queues, with how many people wait in each.

import { getRulesets } from "../../device/catalog.js";
import { rulesTitle } from "../../game/rules.js";
import { h } from "../../ui/dom.js";
import { card, empty, hrefOf, link, screen } from "../parts/layout.js";
import { NUMBER, table } from "../parts/lists.js";
import { ladderLink } from "../parts/words.js";
import { ludo } from "../session.js";
import { ENTRIES } from "./fields.js";
import { queueScreen } from "./queue.js";

export async function queuesScreen(visit) {
  // In the query, since any path could be a queue's name.
  if (visit.query.new) return queueScreen({ ...visit, id: undefined });
  const { signal } = visit;
  const [{ items }, rulesets] = await Promise.all([
    ludo.api.listQueues({}, { signal }),
    getRulesets(),
  ]);
  const columns = [
    ["Queue", ({ name }) => link(["queues", name], name)],
    ["Rules", ({ rules }) => rulesTitle(rulesets, rules)],
    ["Open to", ({ entry }) => ENTRIES[entry] ?? entry],
    ["Ladder", ({ ladder }) => ladderLink(ladder)],
    ["Seats", ({ seat_count }) => seat_count, NUMBER],
    ["Waiting", ({ waiting }) => waiting, NUMBER],
  ];
  const create = h("a.button.primary", { href: hrefOf(["queues"], { new: 1 }) }, "New queue");
  const none = empty("This app has no queues. A queue decides what its players are matched for.");
  return screen(
    { title: "Queues", actions: create },
    card(null, items.length ? table(columns, items) : none),
  );
}
