// With `ludo` on PATH: npm ci && npm test

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { test, type TestContext } from "node:test";
import { type Event, Ludo } from "ludo-client";

async function startLudo(t: TestContext): Promise<{ url: string; app_id: string; app_key: string }> {
  const flags = ["--ephemeral", "--seed", "faults"];
  const ludo = spawn("ludo", ["serve", ...flags], { stdio: ["ignore", "pipe", "inherit"] });
  await once(ludo, "spawn");
  const ended = once(ludo, "exit");
  t.after(() => (ludo.kill(), ended));
  for await (const line of createInterface(ludo.stdout)) return JSON.parse(line);
  throw new Error("Ludo did not start.");
}

test("a player gets through every fault, and sees each event once", async (t) => {
  const { url, app_id, app_key } = await startLudo(t);
  const backend = new Ludo({ url, key: app_key }).api;
  await backend.addServiceFaults({ operation: "createGame", faults: ["lose_reply"] });
  await backend.addServiceFaults({ operation: "roll", faults: ["unavailable", "rate_limited"] });
  await backend.addServiceFaults({ operation: "streamGame", faults: ["drop"] });

  const outcomes = new Set<string>();
  const ludo = new Ludo({ url, onAttempt: ({ outcome }) => outcomes.add(outcome) });
  await ludo.guest(app_id, { name: "Asha" });
  const table = await ludo.create({ rules: { preset: "quick" }, seats: [{}, { kind: "bot" }] });
  const seen: Event[] = [];
  table.onChange(({ events }) => seen.push(...events));
  await table.play((turn) => turn.legal_moves[0]!);

  assert.deepEqual(seen, (await backend.listEvents(table.id, { limit: 5000 })).events);
  assert.equal((await backend.listGames()).items.length, 1);
  for (const outcome of ["no reply", "201, replayed", "503", "429"]) assert(outcomes.has(outcome));
});
