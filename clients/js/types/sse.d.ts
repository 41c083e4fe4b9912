/**
 * Yields each message's fields, which for a heartbeat are none. A 204 yields nothing.
 * @param {Http} http @param {import("./http.js").Request} request @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<{ event?: string, data?: string, retry?: string }>}
 */
export function readStream(http: Http, request: import("./http.js").Request, signal?: AbortSignal): AsyncGenerator<{
    event?: string;
    data?: string;
    retry?: string;
}>;
export function canStream(): boolean;
export class NoStreaming extends Error {
}
import type { Http } from "./http.js";
