// What the player does. The library's outbox gives each request one effect, even after the tab is
// closed, and its reply is kept here.

import { LudoError } from "../client/index.js";
import { dropToken, forget, keep, note } from "./keyring.js";
import { ludo } from "./service.js";
import { device } from "./storage.js";
import { witness } from "./witness.js";

/**
 * Fires `reply` and `refusal` with each `request`'s outcome, `repeat` for one that is asked for
 * while it still waits, and `change` when one is added or done.
 */
export const outbox = new EventTarget();

const fire = (type, detail) => outbox.dispatchEvent(new CustomEvent(type, { detail }));

/**
 * Whether the player has already played on this version of the game. An older request does not
 * count: the stream can show its effect long before its reply arrives.
 */
export const hasActedOn = ({ id, version }) =>
  ludo.outbox.pending.some(({ gameId, body }) => gameId === id && body.expected_version === version);

/** In this tab or another. */
export const isLeaving = (id) =>
  [...ludo.outbox.pending, ...device.readAll("request.")].some(
    ({ gameId, spendsToken }) => gameId === id && spendsToken,
  );

/**
 * Sends a request after those before it. It has `path` and `body`, and maybe:
 * - `token`, with its `gameId`; `spendsToken` or `forgetsGame`, for what its success ends;
 * - `opens`, if the reply's game is the player's, and `facts` to keep with that game;
 * - `returnsHome`, to show the first screen afterwards;
 * - `sameAs`, if requests that differ should count as a second click;
 * - `giveUpAt`, if it is pointless after that time.
 */
export function perform(request) {
  const twin = ludo.outbox.twinOf(request);
  if (twin) return fire("repeat", { request: twin });
  // A failure has been shown as a refusal.
  ludo.outbox.send({ ...request, askedOn: location.hash, isInOrder: true }).catch(() => {});
  showChange({ isNew: true });
}

/** What earlier visits left unanswered. */
export function sendStored() {
  ludo.outbox.resend().catch(() => {});
}

function showChange(detail) {
  document.body.classList.toggle("busy", ludo.outbox.pending.length > 0);
  fire("change", detail);
}

function keepReply(request, reply) {
  const { gameId, token } = request;
  if (request.opens) keep(reply, gameId, request.facts);
  else note(reply.game);
  witness(reply.game, reply.events, request.path.endsWith("/roll"));
  if (request.spendsToken) dropToken(gameId, token);
  if (request.forgetsGame) forget(gameId);
  fire("reply", { request, reply });
}

function keepRefusal({ gameId, token, forgetsGame }, problem) {
  if (!(problem instanceof LudoError)) reportError(problem);
  if (problem.code === "unauthorized" && token) dropToken(gameId, token);
  // There is nothing left to give up, and the game could otherwise never be removed.
  if (problem.code === "game_damaged" && forgetsGame) forget(gameId);
  fire("refusal", { problem });
}

ludo.outbox.onOutcome(({ request, reply, error }) => {
  if (error) keepRefusal(request, error);
  else keepReply(request, reply);
  // The player has been told that it failed, so a later visit must not send it.
  device.write(`request.${request.key}`);
});
ludo.outbox.onDone(() => showChange({ isNew: false }));
