// With `ludo` on PATH: npm ci && npm test

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { test, type TestContext } from "node:test";
import { connect } from "./client.js";

async function startLudo(t: TestContext): Promise<{ url: string; app_id: string; app_key: string }> {
  const ludo = spawn("ludo", ["serve", "--ephemeral"], { stdio: ["ignore", "pipe", "inherit"] });
  await once(ludo, "spawn");
  const ended = once(ludo, "exit");
  t.after(() => (ludo.kill(), ended));
  for await (const line of createInterface(ludo.stdout)) return JSON.parse(line);
  throw new Error("Ludo did not start.");
}

function ok<T>({ data, error }: { data?: T; error?: { detail: string } }): T {
  assert(data, error?.detail);
  return data;
}

test("the client plays through every fault, and makes each action once", async (t) => {
  const troubles: unknown[] = [];
  const ludo = connect((await startLudo(t)).url, (trouble) => troubles.push(trouble));

  let { game, events, host_token } = ok(
    await ludo.POST("/v1/games", {
      body: { rules: { preset: "quick" }, seats: [{}, {}], test: { seed: "faults" } },
    }),
  );
  const params = { path: { game_id: game.id } };
  const asHost = { params, headers: { Authorization: `Bearer ${host_token}` } };
  const faults = ["lose_reply", "unavailable", "rate_limited", "slow"];
  ok(await ludo.POST("/v1/games/{game_id}/test/faults", { ...asHost, body: { faults } }));

  while (game.turn) {
    const [move] = game.turn.legal_moves;
    const body = { expected_version: game.version };
    const result = ok(
      move
        ? await ludo.POST("/v1/games/{game_id}/move", { ...asHost, body: { ...body, piece: move.piece } })
        : await ludo.POST("/v1/games/{game_id}/roll", { ...asHost, body }),
    );
    game = result.game;
    events.push(...result.events);
  }

  const log = ok(
    await ludo.GET("/v1/games/{game_id}/events", { params: { ...params, query: { limit: 5000 } } }),
  );
  assert.deepEqual(log.events, events);
  assert.deepEqual(new Set(troubles), new Set(["no reply", 503, 429, "timeout"]));
});
