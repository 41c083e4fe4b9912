// Over HTTP/1.1 all of a browser's tabs share six connections to a host. If streams took them all,
// no roll could be sent while its clock ran down. So only the latest few streams stay open.

const MOST_OPEN = 4;

export const sharesConnections = () =>
  Boolean(globalThis.document?.defaultView && globalThis.BroadcastChannel);

/** One stream's standing among those of every tab. */
export class Crowding {
  #id = Math.random();
  #newer = new Set();
  #channel = new BroadcastChannel("ludo.streams");
  #leave = () => this.#channel.postMessage({ id: this.#id, isOpen: false });

  /** @param {() => void} onCrowded */
  constructor(onCrowded) {
    this.#channel.onmessage = ({ data: { id, isOpen } }) => {
      const wasCrowded = this.isCrowded;
      if (isOpen) this.#newer.add(id);
      else this.#newer.delete(id);
      if (this.isCrowded && !wasCrowded) onCrowded();
    };
    addEventListener("pagehide", this.#leave);
    this.goFirst();
  }

  get isCrowded() {
    return this.#newer.size >= MOST_OPEN;
  }

  goFirst() {
    this.#newer.clear();
    this.#channel.postMessage({ id: this.#id, isOpen: true });
  }

  close() {
    this.#leave();
    removeEventListener("pagehide", this.#leave);
    this.#channel.close();
  }
}
