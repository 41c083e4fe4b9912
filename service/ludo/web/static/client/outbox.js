// What the player does. Each request is stored with its key before it is sent, so that even after
// the tab is closed it is sent again and has one effect.

import { Problem, send } from "./http.js";
import { dropToken, keep, note } from "./keyring.js";
import { device } from "./storage.js";

const KEY_LIFETIME_MS = 24 * 3600_000; // after which the service would take a repeat as new

/**
 * Fires `reply` and `refusal` with each `request`'s outcome, `repeat` for one that is asked for
 * while it still waits, and `change` when one is added or done.
 */
export const outbox = new EventTarget();

const fire = (type, detail) => outbox.dispatchEvent(new CustomEvent(type, { detail }));
const stored = () =>
  (device.read("outbox") ?? []).filter(({ askedAt }) => Date.now() - askedAt < KEY_LIFETIME_MS);

// Another tab may still be sending these too, which their keys make harmless.
const queue = stored();
let isSending = false;

/**
 * Whether the player has already played on this version of the game. An older request does not
 * count: the stream can show its effect long before its reply arrives.
 */
export function hasActedOn({ id, version }) {
  return queue.some(({ gameId, body }) => gameId === id && body.expected_version === version);
}

/**
 * Sends a request after those before it. It has `path` and `body`, and maybe `token` with its
 * `gameId`; `spendsToken`; `opens`, if the reply's game is the player's; `facts` to keep with that
 * game; and `sameAs`, if requests that differ should count as a second click.
 */
export function perform(request) {
  const sameAs = request.sameAs ?? JSON.stringify([request.path, request.token, request.body]);
  const earlier = queue.find((waiting) => waiting.sameAs === sameAs);
  if (earlier) return fire("repeat", { request: earlier });
  queue.push({ ...request, sameAs, key: uuid(), askedAt: Date.now(), askedOn: location.hash });
  device.write("outbox", [...stored(), queue.at(-1)]);
  fire("change", { request, isNew: true });
  sendStored();
}

export async function sendStored() {
  if (isSending) return;
  isSending = true;
  document.body.classList.add("busy");
  while (queue.length) {
    const [request] = queue;
    await deliver(request);
    queue.shift();
    const rest = stored().filter(({ key }) => key !== request.key);
    device.write("outbox", rest);
    fire("change", { request });
  }
  isSending = false;
  document.body.classList.remove("busy");
}

async function deliver(request) {
  const { gameId, token } = request;
  try {
    const reply = await send(request);
    if (request.opens) keep(reply, gameId, request.facts);
    else note(reply.game);
    if (request.spendsToken) dropToken(gameId, token);
    fire("reply", { request, reply });
  } catch (problem) {
    if (!(problem instanceof Problem)) reportError(problem);
    if (problem.code === "unauthorized" && token) dropToken(gameId, token);
    fire("refusal", { request, problem });
  }
}

/** Version 4. Pages on plain http have no `crypto.randomUUID`. */
function uuid() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}
