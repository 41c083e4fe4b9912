// What the player does. Each request is stored with its key before it is sent, so that even after
// a reload it is sent again and has one effect.

import { clearProblem, showProblem } from "../ui/notices.js";
import { Problem, send } from "./http.js";
import { dropToken, keep } from "./keyring.js";
import { tab } from "./storage.js";

/** Fires `reply` and `refusal` for each request, and `change` when one is added or done. */
export const outbox = new EventTarget();

const stored = () => tab.read("outbox") ?? [];
const fire = (type, detail) => outbox.dispatchEvent(new CustomEvent(type, { detail }));

let isSending = false;

/**
 * Whether the player has already acted on this version of the game. An older request does not
 * count: the stream can show its effect long before its reply arrives.
 */
export function hasActedOn({ gameId, version }) {
  return stored().some((request) => request.gameId === gameId && request.version === version);
}

/**
 * Sends requests in order; a second click is ignored. Each has `path`, `body` and maybe: `token`;
 * the `gameId` and `version` on screen; `spendsToken`; and `opens`, to go to the reply's game.
 */
export function perform(...requests) {
  if (requests.some(hasActedOn)) return;
  clearProblem();
  tab.write("outbox", [...stored(), ...requests.map((request) => ({ ...request, key: uuid() }))]);
  fire("change");
  sendStored();
}

export async function sendStored() {
  if (isSending) return;
  isSending = true;
  document.body.classList.add("busy");
  while (stored().length) {
    await deliver(stored()[0]);
    tab.write("outbox", stored().slice(1));
    fire("change");
  }
  isSending = false;
  document.body.classList.remove("busy");
}

async function deliver(request) {
  const { gameId, token } = request;
  try {
    const reply = await send(request);
    keep(reply, gameId);
    if (request.spendsToken) dropToken(gameId, token);
    fire("reply", reply);
    if (request.opens) open(reply.game.id);
  } catch (problem) {
    if (!(problem instanceof Problem)) reportError(problem);
    if (problem.code === "unauthorized" && token) dropToken(gameId, token);
    showProblem(problem);
    fire("refusal", problem);
  }
}

function open(id) {
  // Going back should not return to an invitation that has been used.
  if (location.hash.startsWith("#/join")) location.replace(`#/game/${id}`);
  else location.assign(`#/game/${id}`);
}

/** Version 4. Pages on plain http have no `crypto.randomUUID`. */
function uuid() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}
