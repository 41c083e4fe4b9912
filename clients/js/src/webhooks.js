/** @import { WebhookMessage } from "../spec.js" */

import { VerificationError } from "./errors.js";
import { hmacSha256 } from "./sha256.js";

const TOLERANCE_SECONDS = 300;

/**
 * Gives a webhook's message, or throws a VerificationError if it is forged or stale.
 * @param {string} secret
 * @param {string | Uint8Array | ArrayBuffer} body Exactly as it arrived, before any JSON parser.
 * @param {Headers | Record<string, string | string[] | undefined>} headers
 * @returns {WebhookMessage}
 */
export function verifyWebhook(secret, body, headers) {
  if (typeof body !== "string" && typeof body?.byteLength !== "number") {
    throw new TypeError("`body` must be the request's text or bytes, and not parsed JSON.");
  }
  const [, encoded] = /^\s*whsec_([A-Za-z0-9+/]{32,86}={0,2})\s*$/.exec(secret) ?? [];
  if (!encoded) throw new TypeError("`secret` must be the webhook's, which begins with whsec_.");
  const [id, timestamp, signatures] = ["id", "timestamp", "signature"].map((name) =>
    headerOf(headers, `webhook-${name}`),
  );
  if (!(Math.abs(Date.now() / 1000 - Number(timestamp)) <= TOLERANCE_SECONDS)) {
    throw new VerificationError("The webhook-timestamp is more than five minutes from now.");
  }
  const text = typeof body === "string" ? body : new TextDecoder().decode(body);
  const key = Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
  const mac = hmacSha256(key, new TextEncoder().encode(`${id}.${timestamp}.${text}`));
  const expected = `v1,${btoa(String.fromCharCode(...mac))}`;
  if (!signatures.split(" ").some((signature) => isSame(signature, expected))) {
    throw new VerificationError("The webhook-signature is not of this body and this secret.");
  }
  return JSON.parse(text);
}

/** @param {Headers | Record<string, unknown>} headers @param {string} name */
function headerOf(headers, name) {
  const value =
    typeof headers.get === "function"
      ? headers.get(name)
      : Object.entries(headers).find(([other]) => other.toLowerCase() === name)?.[1];
  if (!value) throw new VerificationError(`The ${name} header is missing.`);
  return String(value);
}

/** In a time that does not tell how much of a guess was right. @param {string} given @param {string} expected */
function isSame(given, expected) {
  let difference = given.length ^ expected.length;
  for (let at = 0; at < expected.length; at++)
    difference |= given.charCodeAt(at) ^ expected.charCodeAt(at);
  return difference === 0;
}
