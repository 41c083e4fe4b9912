// A game's stream, read with fetch: EventSource shows neither heartbeats nor why it gave up.

import { setTrouble } from "../ui/notices.js";
import { BUSY, OFFLINE, backoff, describe, pause, report } from "./http.js";

const SILENCE_MS = 15_000;

export class Stream {
  #connection;
  #failures = 0;
  #retryMs = 0;

  /** `onMessage` gets each message, and the cursor that its connection was opened with. */
  constructor({ gameId, cursor, onMessage, onGone, signal }) {
    Object.assign(this, { gameId, cursor, onMessage, onGone, signal });
    // A socket can be dead without saying so after any of these.
    const reconnect = () => this.reconnect();
    const onVisible = () => document.hidden || reconnect();
    addEventListener("online", reconnect, { signal });
    addEventListener("offline", reconnect, { signal });
    document.addEventListener("visibilitychange", onVisible, { signal });
    signal.addEventListener("abort", reconnect);
    this.#run();
  }

  reconnect() {
    this.#connection.abort();
  }

  async #run() {
    while (!this.signal.aborted) {
      this.#connection = new AbortController();
      const { signal } = this.#connection;
      const status = await this.#listen().catch(() => undefined);
      if (status === 404) this.onGone();
      if (status === 204 || status === 404) break;
      if (signal.aborted) continue;
      if (this.#retryMs) setTrouble(this, BUSY);
      else if (this.#failures > 0) setTrouble(this, OFFLINE);
      await pause(this.#retryMs || backoff(this.#failures), signal);
      this.#failures++;
    }
    setTrouble(this);
  }

  async #listen() {
    const after = this.cursor();
    const call = describe({
      path: `v1/games/${this.gameId}/stream?after=${after}`,
      isStream: true,
    });
    const giveUp = () => {
      setTrouble(this, OFFLINE);
      this.reconnect();
    };
    let watchdog = setTimeout(giveUp, SILENCE_MS);
    this.#retryMs = 0;
    try {
      const response = await fetch(call.url, { signal: this.#connection.signal });
      report(call, response.status);
      if (response.status !== 200) return response.status;
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      for (let unfinished = ""; ;) {
        const { value, done } = await reader.read();
        if (done) return response.status;
        clearTimeout(watchdog);
        watchdog = setTimeout(giveUp, SILENCE_MS);
        const lines = (unfinished + value).split("\n");
        unfinished = lines.pop();
        for (const line of lines) this.#take(line, after);
      }
    } finally {
      clearTimeout(watchdog);
    }
  }

  #take(line, after) {
    if (line.startsWith("retry:")) this.#retryMs = Number(line.slice("retry:".length));
    if (!line.startsWith("data:")) return;
    this.#failures = 0;
    setTrouble(this);
    this.onMessage(JSON.parse(line.slice("data:".length)), after);
  }
}
