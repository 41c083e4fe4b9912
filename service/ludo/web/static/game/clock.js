// Counts down on the monotonic clock, since the device's own time may be off.

import { h } from "../ui/dom.js";
import { announce } from "../ui/notices.js";

const URGENT_SECONDS = 10;

export class Clock {
  #endsAt;
  #isMine = false;

  constructor(label, signal) {
    this.element = h("span.clock", { role: "timer", "aria-label": label, hidden: true });
    const ticker = setInterval(() => this.#tick(), 200);
    signal.addEventListener("abort", () => clearInterval(ticker));
  }

  /** With no time, it is hidden. */
  set(remainingMs, receivedAt, isMine = false) {
    this.#endsAt = remainingMs === undefined ? undefined : receivedAt + remainingMs;
    this.#isMine = isMine;
    this.#tick();
  }

  #tick() {
    const { element } = this;
    element.hidden = this.#endsAt === undefined;
    if (element.hidden) return;
    const seconds = Math.max(0, Math.ceil((this.#endsAt - performance.now()) / 1000));
    const isUrgent = seconds <= URGENT_SECONDS;
    if (isUrgent && this.#isMine && !element.matches(".urgent"))
      announce(`${seconds} seconds left`);
    element.classList.toggle("urgent", isUrgent);
    element.textContent = duration(seconds);
  }
}

function duration(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours) return hours > 1 ? `${hours} h` : `${60 + minutes} min`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}
