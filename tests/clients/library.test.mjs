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
  t.mock.method(globalThis, "setTimeout", (work, ms) => real(work, ms === 15_000 ? ms / 20 : ms));
}

test("a refusal has its class, code, reason and request id", async () => {
  const table = await connect({ key }).create({ seats: PAIR });
  const stranger = await app.api.roll(table.id, { external_id: "nobody" }).catch((error) => error);
  assert(stranger instanceof library.LudoError);
  assert.equal(stranger.reason, "not_seated");
  assert(stranger.requestId);
  await assert.rejects(table.move(0), {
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
