// Makes an example work as it stands: its made-up id is replaced by that of something real, which
// is made if need be. An id that the reader has typed is left alone.

const EXAMPLE_ID = /(game|player|wh)_17k3vqzx5rdm2ahw6ty4ncpjbe/;
const EXAMPLE_BLOCK = "block_17k3vqzx5rdm2ahw6ty4ncpjbe";
const EXAMPLE_CODE = "KXW47RTD";
const GAME_TOKEN = /^(seat|host)_/;
const ACCOUNT = /^(key|ptok)_/;
const MOST_STEPS = 100;

const TEST = { seed: "example", dice: [6, 3], manual_clock: true };
const [NORTH, SOUTH, OPEN] = [{ name: "North" }, { name: "South" }, { kind: "open" }];

// What an example needs of a game: whether one `fits`, and else the `seats` of a new one.
const ANY = { fits: () => true, seats: [NORTH, SOUTH] };
const IN_PLAY = { ...ANY, fits: (game) => game.status === "active" };
const TEST_IN_PLAY = { ...ANY, fits: (game) => IN_PLAY.fits(game) && game.is_test };
const FRESH = { ...ANY, fits: () => false };
const OVER = { ...ANY, fits: (game) => game.finished_at, isOver: true };
const WAITING = { fits: (game) => game.join_code && game.seats[0].name, seats: [NORTH, OPEN] };

// By operation, where that is not any game and its host's token. `as` picks another credential.
const NEEDS = {
  abortGame: IN_PLAY,
  roll: { ...IN_PLAY, phase: "roll", as: "turn" },
  move: { ...IN_PLAY, phase: "move", as: "turn" },
  resign: { ...IN_PLAY, as: "turn" },
  resume: { ...IN_PLAY, as: "turn" },
  sendEmote: { ...IN_PLAY, as: "turn" },
  lookUpJoinCode: WAITING,
  joinGame: { ...WAITING, as: "reader" },
  joinGameById: { ...FRESH, seats: [NORTH, { invited: true }], as: "yellow" },
  leaveGame: { ...WAITING, as: "red" },
  startGame: WAITING,
  rematch: { ...OVER, as: "red" },
  getReview: OVER,
  getReviewSvg: OVER,
  getReviewPng: OVER,
  addTestDice: TEST_IN_PLAY,
  advanceTestClock: FRESH,
  addTestFaults: TEST_IN_PLAY,
  openSeat: { ...FRESH, seats: [NORTH, OPEN, { color: "yellow" }] },
  replaceSeatToken: { ...FRESH, as: "reader" },
  handSeatToBot: { ...FRESH, as: "reader" },
  voidGame: { ...FRESH, isFinished: true, as: "reader" },
};

// The latest replies that made each.
let created, signedIn, webhook;

export function remember(reply) {
  if (reply.host_token) created = reply;
  if (reply.player_token) signedIn = reply;
  if (reply.id?.startsWith("wh_")) webhook = reply;
}

/** Changes the request, and tells `say` of all that it does. `given` is the reader's credential. */
export async function fillIn(request, { operationId, path, security }, given, say) {
  if (request.headers.Authorization && GAME_TOKEN.test(given) && !path?.includes("{game_id}")) {
    say("Your seat or host token was left out, since it is only for its own game.");
    delete request.headers.Authorization;
  }
  const account = ACCOUNT.test(given) ? given : undefined;
  const kind = request.url.match(EXAMPLE_ID)?.[1];
  let id, token;
  if (kind === "game" || `${request.url} ${request.body}`.includes(EXAMPLE_CODE)) {
    const needs = NEEDS[operationId] ?? ANY;
    const game = await gameFor(needs, account, say);
    if (game.join_code) {
      request.url = request.url.replace(EXAMPLE_CODE, game.join_code);
      request.body &&= request.body.replace(EXAMPLE_CODE, game.join_code);
    }
    id = game.id;
    const seat = needs.as === "turn" ? game.turn.color : needs.as;
    if (seat !== "reader" && security.length) {
      token = created.seat_tokens[seat] ?? created.host_token;
    }
  } else if ((kind === "player" || operationId === "getMe") && account?.startsWith("key_")) {
    id = (await playerOf(account, say)).id;
    if (operationId === "getMe") token = signedIn.player_token;
    if (operationId.endsWith("Block")) await fillInBlock(request, id, account, say);
  } else if (kind === "wh") {
    id = webhook?.id;
    if (!id) say("Create a webhook first, and this page will use that.");
  }
  if (id) {
    request.url = request.url.replace(EXAMPLE_ID, id);
    say(`The example uses ${id}${token ? ", with the token that it needs" : ""}.`);
  }
  if (token) request.headers.Authorization = `Bearer ${token}`;
}

async function gameFor({ fits, seats, phase, isOver, isFinished }, account, say) {
  const path = () => `v1/games/${created.game.id}`;
  let game = created && (await call(path(), created.host_token).catch(() => undefined));
  // Some examples act as red, so they need that seat's token.
  if (!game || !fits(game) || !created.seat_tokens.red) {
    created = await call("v1/games", account, { seats, test: TEST });
    say("This page made a test game.");
    game = isOver ? (await call(`${path()}/abort`, created.host_token, {})).game : created.game;
    if (isFinished) await call(`${path()}/resign`, created.seat_tokens.red, {});
  }
  for (let step = 0; phase && game.turn.phase !== phase && step < MOST_STEPS; step++) {
    const { color, phase: due, legal_moves: [move] } = game.turn;
    const token = created.seat_tokens[color] ?? created.host_token;
    ({ game } = await call(`${path()}/${due}`, token, { piece: move?.piece }));
    say(`It made ${color}'s ${due}, which was due first.`);
    if (!game.turn) return gameFor({ fits, seats, phase }, account, say);
  }
  return game;
}

async function playerOf(appKey, say) {
  const isThere = signedIn && (await call("v1/players/me", signedIn.player_token).catch(() => false));
  if (!isThere) {
    signedIn = await call("v1/players", appKey, NORTH);
    say("This page made a player.");
  }
  return signedIn.player;
}

/** A block needs a second player, and lifting one needs a block. */
async function fillInBlock(request, ownerId, appKey, say) {
  const other = async () => (await call("v1/players", appKey, SOUTH)).player.id;
  if (EXAMPLE_ID.test(request.body ?? "")) {
    request.body = request.body.replace(EXAMPLE_ID, await other());
    say("This page made a player to block.");
  } else if (request.url.includes(EXAMPLE_BLOCK)) {
    const block = await call(`v1/players/${ownerId}/blocks`, appKey, { player_id: await other() });
    request.url = request.url.replace(EXAMPLE_BLOCK, block.id);
    say("This page made a block to lift.");
  }
}

async function call(path, token, body) {
  const response = await fetch(path, {
    method: body ? "POST" : "GET",
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    body: JSON.stringify(body),
  });
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.detail);
  return reply;
}
