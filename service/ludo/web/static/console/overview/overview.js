// The first screen: how much is played, how it ends, who is waiting, and how the webhooks are doing.

import { h } from "../../ui/dom.js";
import { seatNames } from "../games/words.js";
import { shareChart } from "../parts/charts.js";
import { action } from "../parts/forms.js";
import { card, columns, empty, figures, hrefOf, later, link, screen } from "../parts/layout.js";
import { NUMBER, table } from "../parts/lists.js";
import { endReason, gameLink } from "../parts/words.js";
import { ludo } from "../session.js";
import { webhooksTable } from "../webhooks.js";
import { daysChart } from "./days.js";

const TABLES_SHOWN = 5;

export async function overviewScreen({ signal, done }) {
  const stats = await ludo.api.getAppStats({}, { signal });
  return screen(
    { title: "Overview", actions: action("Refresh", done) },
    figures([
      ["Games in play", stats.games.active, hrefOf(["games"], { status: "active" })],
      ["Tables waiting", stats.games.waiting, hrefOf(["games"], { status: "waiting" })],
      ["Finished today (UTC)", stats.days.at(-1).finished],
      ["Players", stats.players, hrefOf(["players"])],
      ["Webhook backlog", stats.webhook_backlog, hrefOf(["webhooks"])],
    ]),
    card("Games by day", daysChart(stats.days)),
    columns(
      card("How games ended", endings(stats)),
      card(
        "Who is waiting",
        later(() => waiting(signal), signal),
      ),
    ),
    card(
      "Webhooks",
      later(() => webhooksTable(signal), signal),
    ),
  );
}

function endings({ end_reasons, days }) {
  const rows = Object.entries(end_reasons)
    .filter(([, count]) => count > 0)
    .map(([reason, count]) => [endReason(reason), count])
    .sort((a, b) => b[1] - a[1]);
  if (!rows.length) return empty(`No game has ended in the last ${days.length} days.`);
  return [shareChart("Endings", rows), h("p.hint", {}, `In the last ${days.length} days.`)];
}

async function waiting(signal) {
  const filter = { status: "waiting" };
  const [queues, games] = await Promise.all([
    ludo.api.listQueues({}, { signal }),
    ludo.api.listGames({ ...filter, limit: TABLES_SHOWN }, { signal }),
  ]);
  const busy = queues.items.filter((queue) => queue.waiting).sort((a, b) => b.waiting - a.waiting);
  if (!busy.length && !games.items.length) return empty("Nobody is waiting for a game.");
  const queueColumns = [
    ["Queue", ({ name }) => link(["games"], name, { ...filter, queue: name })],
    ["People", (queue) => queue.waiting, NUMBER],
  ];
  const gameColumns = [
    ["Table", ({ id }) => gameLink(id)],
    ["Seats", seatNames],
  ];
  return [
    busy.length > 0 && table(queueColumns, busy),
    games.items.length > 0 && table(gameColumns, games.items),
    games.next_cursor && h("p", {}, link(["games"], "All waiting tables", filter)),
  ];
}
