// Run by test_javascript.py, which gives it a test service.

import assert from "node:assert/strict";
import { createHmac, randomUUID } from "node:crypto";
import { afterEach, test } from "node:test";
import * as library from "../../clients/js/src/index.js";
import { memoryStorage } from "../../clients/js/src/storage.js";

const { URL: url, KEY: key, APP: appId } = process.env;
const NEAR_THE_END = {
  seed: "near",
  position: { red: [45, 56, 56, 56], yellow: [45, 56, 56, 56] },
};
const PAIR = [{}, {}];
const clients = [];

function connect(options) {
  clients.push(new library.Ludo({ url, ...options }));
  return clients.at(-1);
}

async function guest(options) {
  const ludo = connect(options);
  return Object.assign(ludo, { player: await ludo.guest(appId) });
}

afterEach(() => {
  for (const ludo of clients.splice(0)) ludo.close();
});

const app = new library.Ludo({ url, key });
const fail = (operation, ...faults) => app.api.addServiceFaults({ operation, faults });
const first = (turn) => turn.legal_moves[0];
const seqs = (changes) => changes.flatMap(({ events }) => events.map(({ seq }) => seq));
const upTo = (last, start = 1) => Array.from({ length: last - start + 1 }, (_, at) => start + at);

async function all(items) {
  const list = [];
  for await (const item of items) list.push(item);
  return list;
}

function record(table) {
  const changes = [];
  table.onChange((change) => changes.push(change));
  return changes;
}

/** Starts a search, and gives it once it is waiting. */
function waitingSearch(ludo, wanted, signal) {
  return new Promise((resolve, reject) => {
    const waits = [];
    const onWaiting = (waiting) => waits.push(waiting) && resolve({ found, waits });
    const found = ludo.search(wanted, { signal, onWaiting });
    found.catch(reject);
  });
}

/** Makes the library's long timers pass twenty times as fast. */
function hurry(t) {
  const real = setTimeout;
  t.mock.method(globalThis, "setTimeout", (work, ms) =>
    real(work, ms >= 8000 && ms !== 10_000 ? ms / 20 : ms),
  );
}

test("a refusal has its class, code, reason and request id", async () => {
  const table = await connect({ key }).create({ seats: PAIR });
  const stranger = await app.api.roll(table.id, { external_id: "nobody" }).catch((error) => error);
  assert(stranger instanceof library.LudoError);
  assert.equal(stranger.reason, "not_seated");
  assert(stranger.requestId);
  await assert.rejects(table.move(0, { color: "red" }), {
    name: "ConflictError",
    code: "roll_expected",
    status: 409,
  });
  await assert.rejects(app.api.createGame({ seats: 2, bot_delay_ms: -1 }), (error) => {
    assert(error instanceof library.InvalidRequestError);
    return error.errors.length === 2 && /seats/.test(error.message);
  });
});

test("settings are taken as people type them, or refused by name", async () => {
  const typed = connect({ url: ` ${url}/v1/ `, key: `${key}\n` });
  assert.equal((await typed.api.getApp()).id, appId);
  assert.throws(() => connect({ url: "localhost:8000" }), /`url`/);
  assert.throws(() => connect({ key: undefined }), /`key`/);
  assert.throws(() => connect({ storage: "folder" }), /`storage`/);
  for (const id of ["..", "", "../app", "a?b#c"]) {
    await assert.rejects(app.api.getGame(id), { code: "not_found" });
  }
});

test("a retry waits for Retry-After, and a long one is left to the app", async () => {
  const [times, states] = [[], []];
  const ludo = connect({
    onAttempt: ({ outcome }) => outcome === "sent" && times.push(Date.now()),
    onConnection: (state) => states.push(state),
  });
  await fail("getRulesets", "rate_limited");
  await ludo.api.getRulesets();
  assert(times[1] - times[0] >= 990);
  assert.deepEqual(states, ["busy", "online"]);

  const refuse = async () => new Response("", { status: 429, headers: { "Retry-After": "3600" } });
  await assert.rejects(connect({ fetch: refuse }).api.getRulesets(), { retryAfter: 3600 });
});

test("a request of unknown outcome has one effect, even under a fresh token", async () => {
  const [storage, person] = [memoryStorage(), { external_id: randomUUID() }];
  const [before, after] = [connect({ storage, retrySeconds: 0 }), connect({ storage })];
  await before.signIn((await app.api.createPlayer(person)).player_token);
  await fail("createGame", "lose_reply");
  await assert.rejects(before.create({ seats: PAIR }), { code: "unreachable", isUncertain: true });
  await after.signIn((await app.api.createPlayer(person)).player_token);
  const table = await after.create({ seats: PAIR });
  assert.deepEqual(
    (await all(app.api.listGames(person))).map(({ id }) => id),
    [table.id],
  );
});

test("lists page by themselves, and other replies have their own types", async () => {
  const seats = [{ external_id: randomUUID() }, {}];
  const ids = [];
  for (const _ of upTo(5)) ids.push((await app.api.createGame({ seats })).game.id);
  const games = app.api.listGames({ ...seats[0], limit: 2 });
  assert.equal((await games).items.length, 2);
  assert.deepEqual((await all(games)).map(({ id }) => id).sort(), [...ids].sort());
  const { game } = await app.api.abortGame(ids[0]);
  const events = await all(app.api.listEvents(game.id, { limit: 1 }));
  assert.deepEqual(seqs([{ events }]), upTo(game.version));
  assert.equal((await app.api.getBoardPng(game.id))[1], "P".charCodeAt(0));
  for await (const message of app.api.streamGame(game.id, { after: 0 })) {
    assert.deepEqual(message.events, events);
    break;
  }
  await fail("deleteGame", "lose_reply");
  assert.equal(await app.api.deleteGame(game.id), undefined);
});

test("live updates keep what only your own view has", async () => {
  const seats = [{ name: "A\u2028B" }, { kind: "open" }, { kind: "open" }];
  const table = await connect().create({ seats, metadata: { room: "7" } });
  const code = table.game.join_code;
  const other = await connect().join(` ${code.toLowerCase()} `);
  const game = await table.until(({ seats }) => seats[1].kind === "human");
  assert.deepEqual([game.my_colors, game.join_code, game.metadata], [["red"], code, { room: "7" }]);
  assert.deepEqual(other.colors, [game.seats[1].color]);
});

test("two taps make one action, and an emote and a rematch arrive", async () => {
  const test = { ...NEAR_THE_END, dice: [1] };
  const red = await connect().create({ seats: [{}, { kind: "open" }], test });
  const yellow = await connect().join(red.game.join_code);
  await red.until(() => red.myTurn);
  const [one, two] = await Promise.all([red.roll(), red.roll()]);
  assert.equal(one.version, two.version);
  await yellow.until(({ version }) => version === one.version);
  const emote = new Promise((resolve) => yellow.onEmote(resolve));
  const [word] = (await app.api.listEmotes()).items;
  await red.emote(word);
  assert.deepEqual(await emote, { color: "red", emote: word });
  await Promise.all([red.play(first), yellow.play(first)]);
  const [offered, again] = [yellow.rematchOffered(), await red.rematch()];
  await offered;
  assert.equal((await yellow.rematch()).id, again.id);
  await again.until(({ status }) => status === "active");
});

test("a stream that falls silent is replaced", async (t) => {
  hurry(t);
  const { game, host_token: token } = await app.api.createGame({ seats: PAIR, test: NEAR_THE_END });
  let streams = 0;
  const start = (controller) => controller.enqueue(new TextEncoder().encode(": hello\n\n"));
  const dead = (address, ...rest) =>
    address.includes("/stream") && ++streams === 1
      ? Promise.resolve(new Response(new ReadableStream({ start })))
      : fetch(address, ...rest);
  const table = await connect({ fetch: dead }).open(game.id);
  const changes = record(table);
  const { version } = (await app.api.roll(game.id, {}, { token })).game;
  await table.until((game) => game.version === version);
  assert.deepEqual(seqs(changes), upTo(version));
});

test("events that are no longer the game's are taken back, though it has passed them", async () => {
  const storage = memoryStorage();
  const before = await connect({ storage }).create({ seats: PAIR, test: NEAR_THE_END });
  record(before);
  const { version } = await before.roll();
  before.close();
  const name = `ludo.position.${before.id}`;
  const position = JSON.parse(storage.getItem(name));
  position.marks.splice(-1, 1, "another roll");
  storage.setItem(name, JSON.stringify(position));
  await app.api.move(
    before.id,
    { piece: 0, color: "red" },
    { token: JSON.parse(storage.getItem(`ludo.table.${before.id}`)).host },
  );

  const [table] = await connect({ storage }).resume();
  const change = await new Promise((resolve) => table.onChange(resolve));
  assert.equal(change.rewoundTo, version - 1);
  assert.deepEqual(seqs([change]), upTo(table.game.version, version));
});

test("a deleted game ends its table, and is forgotten", async () => {
  const storage = memoryStorage();
  const table = await connect({ key, storage }).create({ seats: PAIR });
  const told = new Promise((resolve) => table.onError(resolve));
  await app.api.deleteGame(table.id);
  await assert.rejects(
    table.until(() => false),
    { code: "not_found" },
  );
  assert.equal((await told).code, "not_found");
  assert.deepEqual(storage.getAllKeys(), []);
});

test("a search is renewed, with a player and without", async () => {
  for (const ludo of [await guest(), connect()]) {
    const wanted = { seat_count: 2, pool: randomUUID(), wait_seconds: 1.5 };
    let outlasted;
    const waits = [];
    const onWaiting = ({ game }) => waits.push(game.id) > 4 && outlasted();
    const found = ludo.search(wanted, { onWaiting });
    await new Promise((resolve) => (outlasted = resolve));
    const other = await (ludo.player ? await guest() : connect()).search(wanted);
    assert.deepEqual(new Set([...waits, (await found).id]), new Set([other.id]));
  }
});

test("a search follows a move to another table", async () => {
  const [asha, ben] = [await guest(), await guest()];
  const wanted = { seat_count: 2, pool: randomUUID(), wait_seconds: 3 };
  const block = await asha.api.createBlock(asha.player.id, { player_id: ben.player.id });
  const searches = [await waitingSearch(asha, wanted), await waitingSearch(ben, wanted)];
  assert.notEqual(searches[0].waits[0].game.id, searches[1].waits[0].game.id);
  await asha.api.deleteBlock(asha.player.id, block.id);
  const [one, other] = await Promise.all(searches.map(({ found }) => found));
  assert.equal(one.id, other.id);
  assert.deepEqual([(await asha.resume()).length, (await ben.resume()).length], [1, 1]);
});

test("a cancelled search gives up its own seat", async () => {
  const [backend, cancels] = [connect({ key }), [new AbortController(), new AbortController()]];
  const wanted = { seat_count: 3, pool: randomUUID() };
  const [stays, goes] = [randomUUID(), randomUUID()];
  const kept = await waitingSearch(backend, { ...wanted, external_id: stays }, cancels[0].signal);
  const left = await waitingSearch(backend, { ...wanted, external_id: goes }, cancels[1].signal);
  const seated = async () =>
    (await app.api.getGame(kept.waits[0].game.id)).seats.flatMap((seat) => seat.external_id ?? []);
  assert.deepEqual(await seated(), [stays, goes]);
  cancels[1].abort();
  await assert.rejects(left.found, { name: "AbortError" });
  assert.deepEqual(await seated(), [stays]);
  cancels[0].abort();
  await assert.rejects(kept.found, { name: "AbortError" });
});

test("the feed goes on from the item that was not finished", async () => {
  const storage = memoryStorage();
  const feed = () => connect({ key, storage }).feed({ start: "now", wait: false });
  assert.deepEqual(await all(feed()), []);
  const { game } = await app.api.createGame({ seats: PAIR });
  const handled = [];
  for await (const item of feed()) {
    if (item.seq === 2 && item.game_id === game.id) break;
    handled.push(item);
  }
  const events = [...handled, ...(await all(feed()))].filter((item) => item.game_id === game.id);
  assert.deepEqual(seqs([{ events }]), upTo(game.version));
});

test("the feed keeps apart items that share a seq or have none", async () => {
  const [storage, event_types] = [memoryStorage(), ["game_created", "seat_invited", "player_banned"]];
  const feed = () => connect({ key, storage }).feed({ event_types, start: "now", wait: false });
  assert.deepEqual(await all(feed()), []);
  await app.api.createGame({ seats: Array(3).fill({ invited: true }) });
  for await (const item of feed()) if (item.color === "green") break;
  assert.deepEqual((await all(feed())).map(({ color }) => color), ["green", "yellow"]);
  const { player } = await app.api.createPlayer({});
  await app.api.editPlayer(player.id, { banned: true });
  assert.deepEqual((await all(feed())).map(({ player_id }) => player_id), [player.id]);
});

test("a webhook is accepted only whole, fresh and under its own secret", () => {
  const [bytes, body] = [Buffer.alloc(32, 7), '{"type":"rolled","data":{"name":"Zoë"}}'];
  const secret = `whsec_${bytes.toString("base64")}`;
  const signed = (at) => ({
    "Webhook-Id": "m",
    "Webhook-Timestamp": `${at}`,
    "Webhook-Signature": `v1,x v1,${createHmac("sha256", bytes).update(`m.${at}.${body}`).digest("base64")}`,
  });
  const now = Math.floor(Date.now() / 1000);
  assert.equal(library.verifyWebhook(secret, body, signed(now)).data.name, "Zoë");
  assert.equal(
    library.verifyWebhook(secret, Buffer.from(body), new Headers(signed(now))).type,
    "rolled",
  );
  for (const forged of [
    [secret, `${body} `, signed(now)],
    [secret, body, signed(now - 400)],
    [secret, body, {}],
    [`whsec_${Buffer.alloc(32).toString("base64")}`, body, signed(now)],
  ]) {
    assert.throws(() => library.verifyWebhook(...forged), library.VerificationError);
  }
  assert.throws(() => library.verifyWebhook(secret, JSON.parse(body), signed(now)), /parsed JSON/);
});

test("dice that were changed do not verify", async () => {
  const table = await connect().create({ seats: PAIR, test: NEAR_THE_END });
  await table.play(first);
  const record = await app.api.getRecord(table.id);
  const rolls = record.events.filter(({ die }) => die);
  assert.equal(await table.verifyDice(), rolls.length);
  const [{ seq, die }] = rolls;
  const other = (die % 6) + 1;
  const events = record.events.map((event) =>
    event.seq === seq ? { ...event, die: other } : event,
  );
  for (const [forged, seen, why] of [
    [{ events }, {}, /not the secret's/],
    [{ events: record.events.slice(1) }, {}, /missing/],
    [{ dice: { ...record.dice, secret: "0".repeat(64) } }, {}, /does not fit/],
    [{}, { commitment: "0".repeat(64) }, /changed/],
    [{}, { rolls: new Map([[seq, other]]) }, /was shown/],
  ]) {
    assert.throws(() => library.verifyDice({ ...record, ...forged }, seen), why);
  }
});

test("with no secure random numbers, a guest can still play", async (t) => {
  t.mock.getter(globalThis, "crypto", () => undefined);
  await assert.rejects(connect().create({ seats: PAIR }), /getRandomValues/);
  const table = await (await guest()).create({ seats: PAIR, test: NEAR_THE_END });
  assert.equal((await table.play(first)).status, "finished");
});

/** A fetch that loses the requests whose paths match its `cut`. */
function line(cut) {
  const send = (address, ...rest) => {
    send.paths.push(new URL(address).pathname);
    return send.cut?.test(send.paths.at(-1))
      ? Promise.reject(new TypeError("down"))
      : fetch(address, ...rest);
  };
  return Object.assign(send, { cut, paths: [] });
}

function copyOf(storage) {
  const copy = memoryStorage();
  for (const name of storage.getAllKeys()) copy.setItem(name, storage.getItem(name));
  return copy;
}

const LIVE = /(stream|events)$/;
const pool = (more) => ({ seat_count: 2, pool: randomUUID(), wait_seconds: 3, ...more });
const tokenOf = async (external_id = randomUUID()) =>
  (await app.api.createPlayer({ external_id })).player_token;
const peopleAt = async ({ waits }) =>
  (await app.api.getGame(waits[0].game.id)).seats.filter(({ kind }) => kind === "human");

test("a request stays uncertain through a 429, and resume finishes it", async () => {
  const storage = memoryStorage();
  const ludo = await guest({ storage, retrySeconds: 0 });
  await fail("createGame", "lose_reply", "rate_limited");
  for (const name of ["UnreachableError", "RateLimitError"]) {
    await assert.rejects(ludo.create({ seats: PAIR }), { name, isUncertain: true });
  }
  const [table] = await (await guest({ storage })).resume();
  assert.deepEqual(
    (await all(ludo.api.listGames())).map(({ id }) => id),
    [table.id],
  );

  const other = connect({ storage });
  await other.signIn(await tokenOf());
  assert.deepEqual(await other.resume(), []);
});

test("the same move after an unknown outcome is a repeat", async () => {
  const test = { dice: [6, 4, 1], position: { red: [1, -1, -1, -1] } };
  const table = await connect({ retrySeconds: 0 }).create({ seats: PAIR, auto_roll: true, test });
  await fail("move", "lose_reply");
  await assert.rejects(table.move(0), { isUncertain: true });
  await table.until(({ turn }) => turn.die === 4);
  for (const progress of [7, 11])
    assert.equal((await table.move(0)).seats[0].pieces[0].progress, progress);
});

test("a move names its die, and another die after an unknown outcome is no repeat", async () => {
  const test = { dice: [6, 3, 2, 2], position: { red: [1, 20, -1, -1] } };
  const settings = { seats: PAIR, rules: { dice: "two" }, test };
  const table = await connect({ retrySeconds: 0 }).create(settings);
  await table.roll();
  await assert.rejects(table.move(0), library.InvalidRequestError);
  const withThree = table.myTurn.legal_moves.find(({ piece, die }) => piece === 0 && die === 3);
  await fail("move", "lose_reply", "lose_reply");
  await assert.rejects(table.move(withThree), { isUncertain: true });
  await table.until(({ turn }) => turn.dice.length === 1);
  await assert.rejects(table.move(0, { die: 3 }), { isUncertain: true });
  assert.equal((await table.move(0, { die: 6 })).seats[0].pieces[0].progress, 10);
});

test("six seats are found and played to the end, with either kind of hand", async () => {
  for (const dice of ["two", "stacked"]) {
    const wanted = pool({ seat_count: 6, rules: { preset: "points", rounds: 3, dice } });
    const tables = await Promise.all(upTo(6).map(() => connect().search(wanted)));
    assert.equal(new Set(tables.flatMap(({ colors }) => colors)).size, 6);
    const changes = record(tables[5]);
    await Promise.all(tables.map((table) => table.play((turn) => turn.legal_moves.at(-1))));
    const { events } = await app.api.getRecord(tables[5].id);
    assert.deepEqual(seqs(changes), upTo(events.length));
    assert.equal(await tables[5].verifyDice(), events.filter((e) => e.type === "rolled").length);
  }
});

test("a game's requests keep their order, and others do not wait", async () => {
  const [ludo, done] = [connect(), []];
  const table = await ludo.create({ seats: PAIR, test: NEAR_THE_END });
  await fail("roll", "unavailable");
  await fail("joinGame", "unavailable");
  const calls = {
    join: ludo.join("none"),
    roll: table.roll(),
    resign: table.resign(),
    create: ludo.create(),
  };
  await Promise.allSettled(
    Object.entries(calls).map(([name, call]) => call.finally(() => done.push(name))),
  );
  assert.deepEqual(
    done.filter((name) => name !== "join"),
    ["create", "roll", "resign"],
  );
  assert.equal(done[0], "create");
});

test("two tabs become one guest", async () => {
  const storage = memoryStorage();
  const [one, two] = await Promise.all([guest({ storage }), guest({ storage })]);
  assert.equal(one.player.id, two.player.id);
  await assert.rejects(connect().guest(undefined), /appId/);
});

test("a closed table stops playing", async () => {
  const table = await connect().create({ seats: PAIR, test: NEAR_THE_END });
  await assert.rejects(
    table.play((turn) => table.close() ?? first(turn)),
    library.TableClosedError,
  );
});

test("an async listener is awaited, and a change that it fails on comes again", async () => {
  const storage = memoryStorage();
  const before = await connect({ storage }).create({ seats: PAIR, test: NEAR_THE_END });
  const changes = [];
  before.onChange(async (change) => {
    await app.api.checkHealth();
    if (!change.game.turn) throw new RangeError();
    changes.push(change);
  });
  await assert.rejects(before.play(first), RangeError);
  const [table] = await connect({ storage }).resume();
  table.onChange((change) => changes.push(change));
  assert.deepEqual(await table.play(first).then(() => seqs(changes)), upTo(table.game.version));
  assert.deepEqual(storage.getAllKeys(), []);
});

test("the key names its seats, and learns who has joined", async () => {
  const [host, joiner] = [{ external_id: randomUUID() }, await guest()];
  const table = await connect({ key }).create({ seats: [host, { kind: "open" }] });
  await joiner.join(table.game.join_code);
  await table.until(({ seats }) => seats[1].player_id === joiner.player.id);
  await assert.rejects(table.resign({ external_id: undefined }), library.InvalidRequestError);
  await table.resign(host);
  assert.equal((await table.rematch(host)).game.status, "waiting");
});

test("a host starts, takes a seat back and aborts, after a sign-out", async () => {
  const [ludo, person] = [connect(), randomUUID()];
  const player = await ludo.signIn(await tokenOf(person));
  const table = await ludo.create({ seats: [{}, { kind: "open" }], bot_delay_ms: 10_000 });
  await app.api.signOutPlayer(player.id);
  await ludo.signIn(await tokenOf(person));
  assert.equal((await table.start({ open_seats: "bots" })).status, "active");
  await app.api.handSeatToBot(table.id, "red");
  await table.until(({ seats }) => seats[0].replaced);
  assert.equal((await table.takeSeatBack()).seats[0].kind, "human");
  assert.equal((await table.abort()).status, "aborted");
});

test("a cool-down is not retried, and the feed outlasts any failure", async (t) => {
  hurry(t);
  const problem = (status, fields) =>
    Response.json(
      { detail: "No.", ...fields },
      { status, headers: { "Content-Type": "application/problem+json" } },
    );
  const item = { game_id: "a", seq: 1, at: "noon" };
  const replies = [
    problem(429, { code: "rate_limited", reason: "cooling_down" }),
    ...upTo(4).map(() => problem(500, { code: "internal_error" })),
    Response.json({ items: [item], next_cursor: "b", has_more: false }),
  ];
  const ludo = connect({ fetch: async () => replies.shift() });
  await assert.rejects(ludo.search({ queue: "ranked" }), { reason: "cooling_down" });
  assert.deepEqual((await ludo.feed().next()).value, item);
  await assert.rejects(ludo.feed({ eventTypes: ["rolled"] }).next(), /no option eventTypes/);
});

test("a table holds the record against what it saw", async () => {
  const create = (seed) => connect().create({ seats: PAIR, test: { ...NEAR_THE_END, seed } });
  const [table, other] = [await create("a"), await create("b")];
  await Promise.all([table.play(first), other.play(first)]);
  table.id = other.id; // as if the service swapped the game
  await assert.rejects(table.verifyDice(), /commitment has been changed/);
});

test("a game that began and ended unseen is the search's result", async () => {
  const [fetch, wanted] = [line(LIVE), pool()];
  const asha = await guest({ fetch });
  const { found } = await waitingSearch(asha, wanted);
  fetch.cut = /./;
  await (await (await guest()).search(wanted)).resign();
  fetch.cut = undefined;
  assert.equal((await found).game.status, "finished");
  assert.deepEqual(
    (await all(asha.api.listGames())).map(({ status }) => status),
    ["finished"],
  );
});

test("a cancel at the moment of a match gives the table", async () => {
  const [fetch, wanted, cancel] = [line(LIVE), pool({ wait_seconds: 30 }), new AbortController()];
  const { found } = await waitingSearch(connect({ fetch }), wanted, cancel.signal);
  const other = await connect().search(wanted);
  cancel.abort();
  fetch.cut = undefined;
  assert.deepEqual([(await found).id, (await found).colors], [other.id, ["red"]]);
  assert(fetch.paths.some((path) => path.endsWith("/leave")));
});

test("a search goes on from its storage, with its party code", async () => {
  const [storage, wanted] = [memoryStorage(), pool({ party_size: 2 })];
  const [{ partyCode }] = (await waitingSearch(connect({ storage }), wanted)).waits;
  const [later, asMatched] = [connect({ storage: copyOf(storage) }), copyOf(storage)];
  const { found, waits } = await waitingSearch(later, wanted);
  assert.deepEqual([waits[0].partyCode, await later.resume()], [partyCode, []]);
  const friend = await connect().join(partyCode);
  assert.equal((await found).id, friend.id);
  assert.equal((await connect({ storage: asMatched }).resume())[0].id, friend.id);
});

test("closing, or another player, cancels a search", async () => {
  for (const end of [(ludo) => ludo.close(), async (ludo) => ludo.signIn(await tokenOf())]) {
    const asha = await guest();
    const search = await waitingSearch(asha, pool());
    await end(asha);
    await assert.rejects(search.found, { name: "AbortError" });
    assert.deepEqual(await peopleAt(search), []);
  }
});

test("a search that fails gives up its seat", async () => {
  const search = await waitingSearch(await guest({ retrySeconds: 0 }), pool());
  await fail("findTable", "unavailable");
  await assert.rejects(search.found, library.ServiceError);
  assert.deepEqual(await peopleAt(search), []);
});

test("a backend's search ends when its player leaves", async () => {
  const person = { external_id: randomUUID() };
  const search = await waitingSearch(connect({ key }), pool(person));
  await app.api.leaveGame(search.waits[0].game.id, person);
  await assert.rejects(search.found, { code: "search_ended" });
  assert.deepEqual(await peopleAt(search), []);
});

test("a player's search ends when they search elsewhere, and goes on when it lapses", async () => {
  const [queues, asha] = [[randomUUID(), randomUUID()], await guest()];
  for (const name of queues) await app.api.putQueue(name, { seat_count: 2, wait_seconds: 5 });
  const first = await waitingSearch(asha, { queue: queues[0] });
  const second = await waitingSearch(asha, { queue: queues[1] });
  await assert.rejects(first.found, { code: "search_ended" });
  await app.api.advanceServiceClock({ advance_seconds: 6 });
  const other = await (await guest()).search({ queue: queues[1] });
  assert.equal((await second.found).id, other.id);
});

test("a search straight after a cancelled one has a seat of its own", async () => {
  for (const ludo of [await guest(), connect()]) {
    const [wanted, cancel] = [pool(), new AbortController()];
    const { found } = await waitingSearch(ludo, wanted, cancel.signal);
    cancel.abort();
    const [, again] = await Promise.all([assert.rejects(found), waitingSearch(ludo, wanted)]);
    assert.equal((await peopleAt(again)).length, 1);
    const other = ludo.player ? await guest() : connect();
    assert.equal((await other.search(wanted)).id, (await again.found).id);
  }
});

test("two searches of one client keep both tokens in a slow storage", async () => {
  const later = ([name, method]) => [
    name,
    async (...given) => app.api.checkHealth().then(() => method(...given)),
  ];
  const storage = Object.fromEntries(Object.entries(memoryStorage()).map(later));
  const [ludo, wanted] = [connect({ storage }), pool()];
  await Promise.all([ludo.search(wanted), ludo.search(wanted)]);
  assert.deepEqual((await connect({ storage }).resume())[0].colors, ["red", "yellow"]);
});

test("a new search leaves an earlier one's finished game for resume", async () => {
  const [storage, wanted] = [memoryStorage(), pool()];
  await waitingSearch(await guest({ storage }), wanted);
  const later = await guest({ storage: copyOf(storage) });
  const old = await (await (await guest()).search(wanted)).resign();
  assert.notEqual((await waitingSearch(later, wanted)).waits[0].game.id, old.id);
  assert.deepEqual(
    (await later.resume()).map(({ id }) => id),
    [old.id],
  );
});

test("resume finds a player's games in play, and begins no search", async () => {
  const [fetch, person] = [line(/matchmaking/), { external_id: randomUUID() }];
  const backend = connect({ key, fetch, retrySeconds: 0 });
  await assert.rejects(backend.search(pool(person)), { code: "unreachable" });
  fetch.cut = undefined;
  await backend.resume();
  assert.deepEqual(await all(app.api.listGames(person)), []);

  const { game } = await app.api.createGame({ seats: [person, {}] });
  const left = await app.api.createGame({ seats: [person, {}, {}] });
  await app.api.resign(left.game.id, person);
  const phone = connect();
  await phone.signIn(await tokenOf(person.external_id));
  assert.deepEqual(
    (await phone.resume()).map(({ id }) => id),
    [game.id],
  );
});

test("a game that is resumed while its listener is busy repeats no event", async () => {
  const [ludo, changes] = [connect(), []];
  const table = await ludo.create({ seats: PAIR });
  const again = new Promise((resolve) => {
    table.onChange(async (change) => {
      changes.push(change);
      if (!change.game.turn) resolve((await ludo.resume())[0]);
    });
  });
  const { version } = await table.resign();
  (await again).onChange((change) => changes.push(change));
  await (await again).play(first);
  assert.deepEqual(seqs(changes), upTo(version));
});

test("until throws what a listener throws, and close ends a call under way", async () => {
  // A stream can bring two changes at once, and `until` may then end before the second is told.
  const ludo = connect({ stream: false });
  const table = await ludo.create({ seats: PAIR });
  table.onChange(({ game }) => assert(game.turn));
  await Promise.all([
    assert.rejects(
      table.until(({ turn }) => !turn),
      assert.AssertionError,
    ),
    table.resign(),
  ]);
  const created = ludo.create({ seats: PAIR });
  ludo.close();
  await assert.rejects(created, library.TableClosedError);
  assert.equal((await ludo.resume()).length, 2);
});

test("an app's own requests can wait for each other", async () => {
  const [{ outbox }, done] = [connect(), []];
  await fail("createGame", "unavailable");
  const send = async (auto_move) => {
    await outbox.send({ path: "v1/games", body: { auto_move }, isInOrder: true });
    done.push(auto_move);
  };
  await Promise.all([send(true), send(false)]);
  assert.deepEqual(done, [true, false]);
});
