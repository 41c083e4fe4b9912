// One request, retried until the service has answered it.

import {
  errorOf,
  LudoError,
  NotFoundError,
  RateLimitError,
  ServiceError,
  UnreachableError,
} from "./errors.js";
import { Alarm, backoffMs, notify, throwIfAborted, within } from "./waiting.js";

const LONGEST_WAIT_SECONDS = 30; // a longer `Retry-After` is for the app to explain
const MOST_INTERNAL_ERRORS = 4;

/**
 * @typedef {object} Request
 * @property {string} path Such as `v1/games`, with any query.
 * @property {string} [method] By default, POST with a body and GET without.
 * @property {object} [body]
 * @property {string | null} [token] By default, the app key. With null, no credential is sent.
 * @property {string} [key] The idempotency key.
 * @property {number} [waitSeconds] How long the service may hold it, as a long poll.
 * @property {number} [giveUpAt] The time after which it would be pointless.
 * @property {boolean} [mayBeRepeat] Whether it may have been sent before.
 * @property {string} [reply] `text` or `bytes`, if it is not JSON.
 */

/**
 * @typedef {object} Patience
 * @property {AbortSignal} [signal]
 * @property {number} [retrySeconds] How long to go on retrying. The default is 60.
 * @property {number} [timeoutSeconds] How long to wait for each reply. The default is 10.
 */

/**
 * @typedef {{ method: string, path: string, url: string, headers: Record<string, string>, body?: string }} Call
 * @typedef {"online" | "offline" | "busy"} ConnectionState
 */

/**
 * @typedef {object} HttpOptions
 * @property {string} url The service's address.
 * @property {string} [key] An app key. Never ship one in a client.
 * @property {typeof fetch} [fetch]
 * @property {number} [retrySeconds] How long to go on retrying. The default is 60.
 * @property {number} [timeoutSeconds] How long to wait for each reply. The default is 10.
 * @property {(state: ConnectionState) => void} [onConnection] For an "offline" banner.
 * @property {(attempt: { call: Call, outcome: string }) => void} [onAttempt] For logging.
 */

export class Http {
  alarm = new Alarm();
  #options;
  #url;
  /** @type {Map<object, ConnectionState>} */
  #troubles = new Map();
  /** @type {ConnectionState} */
  #state = "online";

  /** @param {HttpOptions} options */
  constructor(options) {
    this.#options = options;
    this.#url = String(options.url)
      .trim()
      .replace(/(\/v1)?\/*$/, "");
    if (!/^https?:\/\/[^\s/?#]+[^\s?#]*$/i.test(this.#url)) {
      throw new TypeError("`url` must be the service's address, such as http://localhost:8000.");
    }
    this.key = "key" in options ? tidyCredential(options.key, "key") : undefined;
  }

  /**
   * The reply's content. Throws a LudoError if it is refused, or if time runs out.
   * @param {Request} request @param {Patience} [patience]
   * @returns {Promise<any>}
   */
  async send(request, patience = {}) {
    const { signal } = patience;
    const retrySeconds = patience.retrySeconds ?? this.#options.retrySeconds ?? 60;
    const seconds = patience.timeoutSeconds ?? this.#options.timeoutSeconds ?? 10;
    const giveUpAt = Math.min(Date.now() + retrySeconds * 1000, request.giveUpAt ?? Infinity);
    const call = this.describe(request);
    let isUncertain = Boolean(request.mayBeRepeat);
    let internalErrors = 0;
    try {
      for (let failures = 0; ; failures++) {
        try {
          return await this.#attempt(call, request, seconds + (request.waitSeconds ?? 0), signal);
        } catch (error) {
          if (!(error instanceof LudoError)) throw error;
          // A DELETE has no idempotency key, so this is how its repeat is answered.
          if (isUncertain && call.method === "DELETE" && error.code === "not_found") return;
          // A 401 or a 429 comes before the service looks for an earlier attempt.
          if (error.status === 401 || error.status === 429) {
            error.isUncertain = isUncertain && call.method !== "GET";
          } else if (mayPass(error)) {
            isUncertain = true;
            error.isUncertain = call.method !== "GET";
          }
          if (!mayPass(error)) throw error;
          const waitMs = Math.max((error.retryAfter ?? 0) * 1000, backoffMs(failures));
          if (error.code === "internal_error" && ++internalErrors >= MOST_INTERNAL_ERRORS)
            throw error;
          if (waitMs > LONGEST_WAIT_SECONDS * 1000 || Date.now() + waitMs > giveUpAt) throw error;
          this.setTrouble(call, error instanceof UnreachableError ? "offline" : "busy");
          await this.alarm.sleep(waitMs, signal);
          if (Date.now() > giveUpAt) throw error; // the device has been asleep
        }
      }
    } finally {
      this.setTrouble(call);
    }
  }

  /** @param {Request} request @returns {Call} */
  describe({ method, path, body, token = this.key, key }) {
    return {
      method: method ?? (body ? "POST" : "GET"),
      path,
      url: `${this.#url}/${path}`,
      headers: {
        ...(token !== undefined &&
          token !== null && { Authorization: `Bearer ${tidyCredential(token, "token")}` }),
        ...(key && { "Idempotency-Key": key }),
        ...(body && { "Content-Type": "application/json" }),
      },
      body: JSON.stringify(body),
    };
  }

  /** A successful response, whose body has not been read. @param {Call} call @param {AbortSignal} signal */
  async open(call, signal) {
    const { url, method, headers, body } = call;
    const send = this.#options.fetch ?? fetch;
    this.#report(call, "sent");
    const response = await send(url, { method, headers, body, signal });
    const isReplayed = response.headers.has("Idempotent-Replayed");
    this.#report(call, `${response.status}${isReplayed ? ", replayed" : ""}`);
    if (!response.ok) throw await errorOf(response);
    return response;
  }

  /**
   * Waits for a step of a call. A failure of the network becomes an UnreachableError.
   * @template T
   * @param {Call} call @param {Promise<T>} step @param {number} seconds @param {AbortSignal} [signal]
   */
  async await(call, step, seconds, signal) {
    try {
      return await within(step, seconds * 1000, signal);
    } catch (cause) {
      throwIfAborted(signal);
      if (cause instanceof LudoError) throw cause;
      this.#report(call, "no reply");
      throw new UnreachableError(`No usable reply came from ${this.#url}. ${cause}`, { cause });
    }
  }

  /** Says what is holding `source` up. With no state, that is over. @param {object} source @param {ConnectionState} [state] */
  setTrouble(source, state) {
    if (state) this.#troubles.set(source, state);
    else this.#troubles.delete(source);
    const latest = [...this.#troubles.values()].pop() ?? "online";
    if (latest === this.#state) return;
    this.#state = latest;
    notify(this.#options.onConnection, latest);
  }

  /** @param {Call} call @param {Request} request @param {number} seconds @param {AbortSignal} [signal] */
  async #attempt(call, { reply }, seconds, signal) {
    throwIfAborted(signal);
    const connection = new AbortController();
    const content = this.open(call, connection.signal).then(async (response) => {
      if (response.status === 204) return undefined;
      if (reply === "bytes") return new Uint8Array(await response.arrayBuffer());
      return reply === "text" ? response.text() : response.json();
    });
    return this.await(call, content, seconds, signal).catch((error) => {
      connection.abort();
      throw error;
    });
  }

  /** @param {Call} call @param {string} outcome */
  #report(call, outcome) {
    notify(this.#options.onAttempt, { call, outcome });
  }
}

/** Whether a later attempt may succeed. @param {unknown} error @returns {boolean} */
export const mayPass = (error) =>
  error instanceof UnreachableError ||
  error instanceof ServiceError ||
  (error instanceof RateLimitError && error.reason !== "cooling_down");

/** One that was read from a file ends in a line break. @param {unknown} text @param {string} name */
export function tidyCredential(text, name) {
  if (typeof text === "string" && /^[!-~]+$/.test(text.trim())) return text.trim();
  throw new TypeError(`\`${name}\` is missing or empty, or has characters that no credential has.`);
}

/** @param {string} path @param {Record<string, unknown>} query */
export function withQuery(path, query) {
  const pairs = Object.entries(query)
    .filter(([, value]) => value !== undefined && value !== null)
    .map(([name, value]) => `${name}=${encodeURIComponent(String(value))}`);
  return pairs.length ? `${path}?${pairs.join("&")}` : path;
}

/** An id as a part of a path, which it must not be able to leave. @param {unknown} id */
export function segment(id) {
  if (typeof id !== "string" && typeof id !== "number") throw new TypeError(`${id} is not an id.`);
  if (/^\.{0,2}$/.test(String(id))) {
    throw new NotFoundError({ code: "not_found", detail: `Nothing has the id "${id}".` });
  }
  return encodeURIComponent(id);
}
