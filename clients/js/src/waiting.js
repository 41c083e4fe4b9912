// Timers and cancellation, from only what old browsers and React Native have.

/** @param {AbortSignal} signal */
export const abortError = (signal) =>
  signal.reason ?? Object.assign(new Error("It was cancelled."), { name: "AbortError" });

/** @param {AbortSignal} [signal] */
export function throwIfAborted(signal) {
  if (signal?.aborted) throw abortError(signal);
}

export class Timeout extends Error {}

/**
 * Settles as `work` does, unless `ms` pass or `signal` fires first.
 * @template T
 * @param {Promise<T>} work @param {number} ms @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export function within(work, ms, signal) {
  return new Promise((resolve, reject) => {
    const expire = () => fail(new Timeout(`Nothing came for ${ms / 1000} seconds.`));
    const timer = Number.isFinite(ms) ? setTimeout(expire, ms) : undefined;
    const abort = () => signal && fail(abortError(signal));
    const tidy = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    };
    /** @param {unknown} error */
    const fail = (error) => {
      tidy();
      reject(error);
    };
    work.then(resolve, reject).then(tidy);
    if (signal?.aborted) abort();
    else signal?.addEventListener("abort", abort);
  });
}

/** @param {number} failures */
export const backoffMs = (failures) =>
  Math.min(400 * 2 ** failures, 8000) * (0.5 + Math.random() / 2);

/** Tells whoever is waiting that the network or the app has come back. */
export class Alarm {
  /** @type {Set<() => void>} */
  #sleepers = new Set();

  ring() {
    for (const wake of [...this.#sleepers]) wake();
  }

  /** Returns a function that stops it. @param {() => void} wake */
  listen(wake) {
    const page = globalThis.document;
    const onShown = () => page.hidden || wake();
    this.#sleepers.add(wake);
    page?.defaultView?.addEventListener("online", wake);
    page?.addEventListener("visibilitychange", onShown);
    return () => {
      this.#sleepers.delete(wake);
      page?.defaultView?.removeEventListener("online", wake);
      page?.removeEventListener("visibilitychange", onShown);
    };
  }

  /** Ends early when it rings, or when `signal` fires. @param {number} ms @param {AbortSignal} [signal] */
  async sleep(ms, signal) {
    let stop = () => {};
    const rung = new Promise((resolve) => {
      stop = this.listen(() => resolve(undefined));
    });
    await within(rung, ms, signal).catch(() => {});
    stop();
  }
}

/**
 * Calls the app's own code. What that throws is reported as uncaught, and stops nothing here.
 * @template T
 * @param {((value: T) => unknown) | undefined} listener @param {T} value
 */
export function notify(listener, value) {
  try {
    listener?.(value);
  } catch (error) {
    reportUncaught(error);
  }
}

/** @param {unknown} error */
export function reportUncaught(error) {
  setTimeout(() => {
    throw error;
  });
}
