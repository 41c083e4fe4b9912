/**
 * Gives a webhook's message, or throws a VerificationError if it is forged or stale.
 * @param {string} secret
 * @param {string | Uint8Array | ArrayBuffer} body Exactly as it arrived, before any JSON parser.
 * @param {Headers | Record<string, string | string[] | undefined>} headers
 * @returns {WebhookMessage}
 */
export function verifyWebhook(secret: string, body: string | Uint8Array | ArrayBuffer, headers: Headers | Record<string, string | string[] | undefined>): WebhookMessage;
import type { WebhookMessage } from "../spec.js";
