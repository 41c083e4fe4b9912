// Shows updates one after another, so that pieces walk even when events arrive together.

import { YARD } from "../board/geometry.js";
import { pause } from "../ui/pause.js";
import { isMidThrow } from "./hands.js";

const STEP_MS = 130;
const ROLL_MS = 420;
const MOVE_MS = 400; // at least, or a double tap on a move would roll for the next person
const NOTICE_MS = 650;
const HURRY_FROM = 8; // events waiting
const SKIP_FROM = 40;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Playback {
  #queue = [];
  isPlaying = false;

  /** `onEvent(event, game, ms)` tells of an event; `onSettle(game, receivedAt)` ends an update. */
  constructor({ pieces, onEvent, onSettle, signal }) {
    Object.assign(this, { pieces, onEvent, onSettle, signal });
  }

  /** The events are those that `Hands` has followed. */
  add(game, events) {
    this.#queue.push({ game, events: [...events], receivedAt: performance.now() });
    if (!this.isPlaying) this.#play();
  }

  dropQueued() {
    for (const update of this.#queue) update.events.length = 0;
  }

  async #play() {
    this.isPlaying = true;
    while (this.#queue.length && !this.signal.aborted) {
      const { game, events, receivedAt } = this.#queue[0];
      while (events.length && !this.signal.aborted) await this.#show(events.shift(), game);
      this.#queue.shift();
      this.isPlaying = this.#queue.length > 0;
      if (!this.signal.aborted) this.onSettle(game, receivedAt);
    }
  }

  async #show(event, game) {
    if (isMidThrow(event)) return;
    this.onEvent(event, game, reducedMotion.matches ? 0 : ROLL_MS * this.#pace);
    if (event.type === "moved") await this.#walk(event, game.rules);
    else if (event.hand?.thrown) await this.#wait(ROLL_MS);
    else if (event.type === "turn_passed" || event.type === "timed_out")
      await this.#wait(NOTICE_MS);
    // Time to see that a die was lost, where no pass says so.
    if (event.type === "moved" && event.hand.lost?.length) await this.#wait(NOTICE_MS);
  }

  async #walk({ color, piece, path, to, captures }, rules) {
    const steps = reducedMotion.matches ? [] : path;
    for (const progress of steps) {
      this.pieces.put(color, piece, progress, true);
      await this.#wait(STEP_MS);
    }
    this.pieces.put(color, piece, to);
    const back = rules.captured_to === "start" ? 0 : YARD;
    for (const captured of captures) this.pieces.put(captured.color, captured.piece, back);
    await this.#wait(captures.length ? NOTICE_MS : Math.max(0, MOVE_MS - steps.length * STEP_MS));
  }

  /** The share of its usual time that a step gets. Reduced motion keeps the time to look. */
  get #pace() {
    const waiting = this.#queue.reduce((sum, { events }) => sum + events.length, 0);
    if (document.hidden || waiting >= SKIP_FROM) return 0;
    return waiting >= HURRY_FROM ? 0.4 : 1;
  }

  async #wait(ms) {
    if (this.#pace) await pause(ms * this.#pace);
  }
}
