// One request, retried until the service has answered it.

import { setTrouble } from "../ui/notices.js";

export const OFFLINE = "Offline. Reconnecting…";
export const BUSY = "The service is busy. Retrying…";
const TIMEOUT_MS = 10_000;
const MOST_FAILURES = 5;
const LONGEST_WAIT_SECONDS = 10;

/** Fires `attempt`, with a call and its outcome so far. */
export const calls = new EventTarget();

/** A refusal by the service. Its message is the problem's `detail`, written for programmers. */
export class Problem extends Error {
  constructor({ detail, code, errors }, retrySeconds) {
    super(detail);
    Object.assign(this, { code, errors, retrySeconds });
  }
}

/** For `.catch`: a refusal with this code gives undefined. */
export const ignoring = (code) => (problem) => {
  if (problem.code !== code) throw problem;
};

/** `path` is relative to the page, which may be under a reverse proxy's prefix. */
export function describe({ path, body, token, key, isStream }) {
  const headers = {
    ...(token && { Authorization: `Bearer ${token}` }),
    ...(key && { "Idempotency-Key": key }),
    ...(body && { "Content-Type": "application/json" }),
  };
  const url = new URL(path, document.baseURI).href;
  return {
    method: body ? "POST" : "GET",
    path,
    url,
    headers,
    body: JSON.stringify(body),
    isStream,
  };
}

export function report(call, outcome) {
  calls.dispatchEvent(new CustomEvent("attempt", { detail: { call, outcome } }));
}

/** The reply's JSON. Throws a Problem if it is refused, and stops trying when `signal` fires. */
export async function send(request, signal) {
  const call = describe(request);
  try {
    for (let tries = 0, failures = 0; ; tries++) {
      if (Date.now() > request.giveUpAt) throw new Problem({ code: "unreached" });
      const { response, json } = await attempt(call);
      signal?.throwIfAborted();
      if (response?.ok) return json;
      const seconds = Number(response?.headers.get("Retry-After") ?? 0);
      // A 503 is waited out like no reply at all, since the action may have taken effect.
      if (response && response.status !== 503) {
        const mayPass = response.status === 429 || response.status >= 500;
        const isWorthWaiting = seconds <= LONGEST_WAIT_SECONDS && ++failures < MOST_FAILURES;
        if (!mayPass || !isWorthWaiting) throw new Problem(json, seconds);
      }
      setTrouble(call, response ? BUSY : OFFLINE);
      await pause(Math.max(seconds * 1000, backoff(tries)), signal);
      signal?.throwIfAborted();
    }
  } finally {
    setTrouble(call);
  }
}

/** One try, for what is pointless when late. Throws a Problem unless it is known to have worked. */
export async function sendOnce(request) {
  const { response, json } = await attempt(describe(request));
  if (!response?.ok) throw new Problem(json ?? {}, Number(response?.headers.get("Retry-After")));
}

/** Empty if the service's own answer did not arrive. */
async function attempt(call) {
  const { url, method, headers, body } = call;
  report(call, "sent");
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(url, { method, headers, body, signal });
    const { ok, status } = response;
    report(call, response.headers.has("Idempotent-Replayed") ? `${status}, replayed` : status);
    if (status === 204) return { response };
    if (ok || response.headers.get("Content-Type")?.includes("problem+json")) {
      return { response, json: await response.json() };
    }
    // Something in between has answered, such as a proxy.
    return status >= 500 ? {} : { response, json: { detail: `Refused with status ${status}.` } };
  } catch {
    report(call, "no reply");
    return {};
  }
}

export const backoff = (tries) => Math.min(400 * 2 ** tries, 8000) * (0.5 + Math.random() / 2);

/** Ends early when the network returns, or when `signal` fires. */
export function pause(ms, signal) {
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      removeEventListener("online", end);
      signal?.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, signal?.aborted ? 0 : ms);
    addEventListener("online", end);
    signal?.addEventListener("abort", end);
  });
}
