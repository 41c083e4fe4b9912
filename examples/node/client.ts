// The client under test: generated from the spec, and retrying as docs/mobile.md says.

import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import createClient from "openapi-fetch";
import type { paths } from "./ludo.js";

const TIMEOUT_MS = 2000;
const MOST_TRIES = 8;

export function connect(baseUrl: string, onTrouble: (trouble: string | number) => void) {
  async function fetchWithRetries(request: Request): Promise<Response> {
    request.headers.set("Idempotency-Key", randomUUID()); // the same for every try
    for (let tries = 1; tries <= MOST_TRIES; tries++) {
      let waitMs = 50 * 2 ** tries * Math.random();
      try {
        const response = await fetch(request.clone(), { signal: AbortSignal.timeout(TIMEOUT_MS) });
        if (response.status !== 429 && response.status < 500) return response;
        waitMs = Number(response.headers.get("Retry-After")) * 1000 || waitMs;
        onTrouble(response.status);
      } catch (error) {
        onTrouble((error as Error).name === "TimeoutError" ? "timeout" : "no reply");
      }
      await sleep(waitMs);
    }
    throw new Error(`No answer in ${MOST_TRIES} tries.`);
  }

  return createClient<paths>({ baseUrl, fetch: fetchWithRetries });
}
