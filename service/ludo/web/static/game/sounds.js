// Which sound a game makes, and when.

import { CLAIM_MS, device } from "../device/storage.js";
import { isReady, play, vibrate } from "../sound/speaker.js";
import { pause } from "../ui/pause.js";
import { isFirst, resultOf } from "./results.js";
import { seatOf } from "./seats.js";

const BUZZ_MS = [80, 60, 80];
const STEP_SECONDS = 0.13; // as a piece walks in playback.js
const LEAST_GAP_MS = 250;
const CATCHING_UP_FROM = 8; // events still to show
const ECHO_MS = 5000; // a hidden tab learns of a turn this much later, at most

const TAB = Math.random();
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Sounds {
  #actions;
  #lastAt = -Infinity;
  /** Undefined at first, since a turn that was there on loading is no news. */
  #wasMyTurn;

  constructor(actions) {
    this.#actions = actions;
  }

  onEvent(event, game) {
    const isMine = ({ color }) => color === event.color;
    if (event.type === "turn_started" && !this.#actions.mySeats.some(isMine)) {
      this.#wasMyTurn = false;
    }
    if (document.hidden) return;
    if (event.type === "game_finished") play(this.#isWin(game) ? "win" : "end");
    else if (game.version - event.seq < CATCHING_UP_FROM) this.#playStep(event, game);
  }

  onSettle(game) {
    const isMyTurn = Boolean(this.#actions.myTurn);
    if (isMyTurn && this.#wasMyTurn === false) callToTurn(game.id);
    this.#wasMyTurn = isMyTurn;
  }

  #playStep(event, game) {
    const isRoll = event.type === "rolled" || event.type === "rolled_for_start";
    if (!isRoll && event.type !== "moved") return;
    if (performance.now() - this.#lastAt < LEAST_GAP_MS) return;
    this.#lastAt = performance.now();
    if (isRoll) return play("roll");
    const landing = landingOf(event, game);
    const walkSeconds = reducedMotion.matches ? 0 : event.path.length * STEP_SECONDS;
    if (!landing || walkSeconds) play("move");
    if (landing) play(landing, walkSeconds);
  }

  /** Someone who only watches is glad for whoever won. */
  #isWin(game) {
    const { mySeats } = this.#actions;
    return !mySeats.length || mySeats.some((seat) => isFirst(resultOf(game, seat)));
  }
}

function landingOf({ color, piece, to, captures }, game) {
  const { zone, progress } = seatOf(game, color).pieces[piece];
  if (captures.length) return "capture";
  return zone === "home" && progress === to ? "home" : undefined;
}

/** It keeps quiet if another tab has just called for the same game. */
export async function callToTurn(gameId) {
  if (!isReady()) return;
  const last = device.read("called");
  if (last && last.tab !== TAB && last.gameId === gameId && Date.now() - last.at < ECHO_MS) return;
  device.write("called", { gameId, tab: TAB, at: Date.now() });
  if (document.hidden) {
    // Hidden tabs can poll in step, and each then claims the call. The last claim stands.
    await pause(CLAIM_MS);
    const claim = device.read("called");
    if (claim?.tab !== TAB && claim?.gameId === gameId) return;
  }
  play("call");
  vibrate(BUZZ_MS);
}
