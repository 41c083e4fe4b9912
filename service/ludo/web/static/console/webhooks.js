// The app's webhooks: their health, their attempts, and samples.

import { h, svg } from "../ui/dom.js";
import { stretched } from "./parts/charts.js";
import { action } from "./parts/forms.js";
import { card, empty, facts, idText, link, screen, tag } from "./parts/layout.js";
import { NUMBER, pagedTable, table } from "./parts/lists.js";
import { gameLink, time, timeWithSeconds } from "./parts/words.js";
import { ludo } from "./session.js";

const RECENT_ATTEMPTS = 20;

export async function webhooksScreen({ signal, done }) {
  return screen(
    { title: "Webhooks", actions: action("Refresh", done) },
    card(null, await webhooksTable(signal)),
  );
}

export async function webhooksTable(signal) {
  const listed = [];
  for await (const webhook of ludo.api.listWebhooks({}, { signal })) listed.push(webhook);
  if (!listed.length) return empty("This app has no webhooks. POST /v1/webhooks creates one.");
  const columns = [
    ["Address", ({ id, url }) => link(["webhooks", id], url)],
    ["Health", health],
    ["Latest attempts", ({ recent }) => recent.length > 0 && attemptsChart(recent)],
    ["Last attempt", ({ recent }) => time(recent[0]?.at)],
  ];
  return table(columns, await Promise.all(listed.map((webhook) => withRecent(webhook, signal))));
}

export async function webhookScreen({ id, signal, done }) {
  const webhook = await withRecent(await ludo.api.getWebhook(id, {}, { signal }), signal);

  async function sendSample() {
    // The service waits for the receiver, and the receiver may be what is slow.
    const attempt = await ludo.api.testWebhook(id, {}, { timeoutSeconds: 60 });
    await done(`The sample ${attempt.succeeded ? "was accepted" : "failed"}: ${answer(attempt)}`);
  }

  return screen(
    {
      title: "Webhook",
      above: link(["webhooks"], "Webhooks"),
      tags: health(webhook),
      actions: [action("Refresh", done), action("Send a sample", sendSample, "button.primary")],
    },
    card(
      null,
      facts([
        ["Address", idText(webhook.url)],
        ["Id", idText(webhook.id)],
        ["Events", webhook.event_types?.join(", ") ?? "All"],
        ["Created", time(webhook.created_at)],
        ["Disabled", webhook.status === "disabled" && "For good, by a 410 reply or a revoked key."],
      ]),
    ),
    card(
      "Attempts",
      pagedTable({
        columns: ATTEMPT_COLUMNS,
        fetchPage: (page) => ludo.api.listDeliveries(id, page, { signal }),
        ifEmpty: "Nothing has been sent to it yet.",
        signal,
      }),
    ),
  );
}

const ATTEMPT_COLUMNS = [
  ["When", ({ at }) => timeWithSeconds(at)],
  ["Event", ({ event_type }) => h("code", {}, event_type)],
  ["Game", ({ game_id }) => game_id && gameLink(game_id)],
  ["Try", ({ attempt }) => attempt, NUMBER],
  ["Outcome", ({ succeeded }) => (succeeded ? tag("Accepted", "good") : tag("Failed", "bad"))],
  ["Answer", answer],
];

function answer({ response_status, error }) {
  return response_status ? `HTTP ${response_status}` : error;
}

async function withRecent(webhook, signal) {
  const page = await ludo.api.listDeliveries(webhook.id, { limit: RECENT_ATTEMPTS }, { signal });
  return { ...webhook, recent: page.items };
}

function health({ status, recent }) {
  if (status === "disabled") return tag("Disabled", "bad");
  if (!recent.length) return tag("Not tried yet");
  if (recent.every(({ succeeded }) => succeeded)) return tag("Healthy", "good");
  return recent[0].succeeded ? tag("Some failures", "warning") : tag("Failing", "bad");
}

/** Oldest first. A failure is taller too, so that colour is not the only cue. */
function attemptsChart(recent) {
  const mark = ({ succeeded }, age) =>
    svg(succeeded ? "rect.accepted" : "rect.failed", {
      x: RECENT_ATTEMPTS - 1 - age,
      y: succeeded ? 1 : 0,
      width: 0.7,
      height: 2,
    });
  const failures = recent.filter(({ succeeded }) => !succeeded).length;
  const words = h("span.hint", {}, `${failures} of ${recent.length} failed`);
  return h("span.attempts", {}, stretched(RECENT_ATTEMPTS, 2, recent.map(mark)), words);
}
