// Plays a game at the URL given, through the generated types in ludo.d.ts, and prints its id.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import createClient from "openapi-fetch";
import type { components, paths } from "./ludo.js";

type Schemas = components["schemas"];

const ludo = createClient<paths>({ baseUrl: process.argv[2] });

function ok<T>({ data, error }: { data?: T; error?: Schemas["Problem"] }): T {
  assert(data, error?.detail);
  return data;
}

const created = ok(
  await ludo.POST("/v1/games", {
    body: {
      rules: { preset: "beads", arms: 5, dice: "two" },
      seats: [{ color: "green" }, { color: "purple" }],
      test: { seed: "generated" },
    },
  }),
);
let { game, events } = created;
const path = { game_id: game.id };

function as(color: Schemas["SeatColor"]) {
  return {
    params: { path, header: { "Idempotency-Key": randomUUID() } },
    headers: { Authorization: `Bearer ${created.seat_tokens[color]}` },
  };
}

const { error } = await ludo.POST("/v1/games/{game_id}/roll", {
  ...as("purple"),
  body: { expected_version: 0 },
});
assert.deepEqual([error?.code, error?.version], ["version_conflict", game.version]);

while (game.turn) {
  const { color, legal_moves: [move] } = game.turn;
  const body = move && { piece: move.piece, die: move.die };
  const result = ok(
    body
      ? await ludo.POST("/v1/games/{game_id}/move", { ...as(color), body })
      : await ludo.POST("/v1/games/{game_id}/roll", as(color)),
  );
  game = result.game;
  events.push(...result.events);
}

const page = ok(
  await ludo.GET("/v1/games/{game_id}/events", { params: { path, query: { limit: 5000 } } }),
);
assert.deepEqual(page.events, events);
console.log(game.id);

// @ts-expect-error: the types know the phases
"wait" satisfies Schemas["Turn"]["phase"];
