// A game on the board: whose turn it is, what a roll or a move leads to, and who has won there.

import { LAP, YARD } from "../board/geometry.js";
import {
  clockwise,
  hasFinished,
  homeOf,
  lastOnTrack,
  legalMoves,
  opposite,
  teamOf,
} from "./moves.js";

export class Match {
  finished = [];
  resigned = [];
  /** `{color, sixes, tries}`, with `die` and `moves` while a move is due, and then `isOver`. */
  turn;
  /** `seat` is whose turn it is, even if its partner is playing it. */
  round;

  /** `position` has the colours in play order. `opened` are those whose home path is open. */
  constructor(rules, position, opened) {
    Object.assign(this, { rules, position, opened });
  }

  get playing() {
    const out = [...this.finished, ...this.resigned];
    return Object.keys(this.position).filter((color) => !out.includes(color));
  }

  startFirstTurn(color) {
    this.round = { number: 1, first: color, seat: color, isLast: this.rules.rounds === 1 };
    this.#startTurn(color);
  }

  startNextTurn() {
    const { round } = this;
    const seat = this.#nextSeat;
    if (this.#endsRound) round.isLast = ++round.number === this.rules.rounds;
    round.seat = seat;
    this.#startTurn(this.finished.includes(seat) ? opposite(seat) : seat);
  }

  /** Returns why the turn passes, if it does. */
  roll(die) {
    const { rules, turn } = this;
    turn.sixes = die === 6 ? turn.sixes + 1 : 0;
    if (turn.sixes === 3 && rules.three_sixes_forfeit) return this.#pass("three_sixes");
    const moves = this.#movesFor(die);
    if (moves.length) Object.assign(turn, { die, moves, tries: 0 });
    else if (--turn.tries <= 0 && !(die === 6 && rules.unplayable_six_rolls_again))
      return this.#pass("no_legal_move");
  }

  move({ piece, to, captures, extra_roll }) {
    const { rules, position } = this;
    const { color, sixes } = this.turn;
    const back = rules.captured_to === "start" ? 0 : YARD;
    for (const rival of captures) position[rival.color][rival.piece] = back;
    if (captures.length) this.opened.push(color);
    position[color][piece] = to;
    this.turn = { color, sixes, tries: 0, isOver: !extra_roll };
    if (!hasFinished(rules, position[color])) return;
    position[color] = position[color].map((at) => (at === homeOf(rules) ? at : YARD));
    this.finished.push(color);
  }

  resign(color) {
    this.position[color].fill(YARD);
    this.resigned.push(color);
    if (this.turn?.color === color) this.turn = { color, isOver: true };
    // The pieces that left may have been there to capture, or in the way.
    else if (this.turn?.die) this.turn.moves = this.#movesFor(this.turn.die);
  }

  /** In play order. Empty while the game goes on. */
  get winners() {
    const outright = this.#outrightWinners;
    const isOnPoints = this.round?.isLast && this.turn.isOver && this.#endsRound;
    const winners = !outright.length && isOnPoints ? this.#leaders : outright;
    const isWinner = (color) => winners.includes(color) && !this.resigned.includes(color);
    return Object.keys(this.position).filter(isWinner);
  }

  get #outrightWinners() {
    const { rules, finished, resigned, playing } = this;
    if (rules.teams && resigned.length) return teamOf(rules, clockwise(resigned[0])[1]);
    if (rules.teams) return finished.filter((color) => finished.includes(opposite(color)));
    if (playing.length > 1 && (rules.play_for_places || !finished.length)) return [];
    return finished.length ? [finished[0]] : playing;
  }

  get #leaders() {
    const { rules, position, finished, resigned } = this;
    if (!rules.teams && finished.length) return [finished[0]];
    const points = (at) =>
      at === LAP ? lastOnTrack(rules) + 1 : at === homeOf(rules) ? 2 * at : Math.max(at, 0);
    const score = (color) =>
      teamOf(rules, color)
        .flatMap((member) => position[member])
        .reduce((sum, at) => sum + points(at), 0);
    const colors = Object.keys(position).filter((color) => !resigned.includes(color));
    return colors.filter((color) => score(color) === Math.max(...colors.map(score)));
  }

  get #nextSeat() {
    const [seat, ...others] = clockwise(this.round.seat);
    const seats = [...this.playing, ...(this.rules.partner_plays_on ? this.finished : [])];
    return others.find((color) => seats.includes(color)) ?? seat;
  }

  get #endsRound() {
    const order = clockwise(this.round.first);
    return order.indexOf(this.#nextSeat) <= order.indexOf(this.round.seat);
  }

  #startTurn(color) {
    const isInYard = this.position[color].every((at) => at === YARD || at === homeOf(this.rules));
    this.turn = { color, sixes: 0, tries: isInYard ? this.rules.yard_tries : 0 };
  }

  #pass(reason) {
    this.turn.isOver = true;
    return reason;
  }

  #movesFor(die) {
    const { rules, position, turn, opened } = this;
    const hasOpened = teamOf(rules, turn.color).some((color) => opened.includes(color));
    return legalMoves(rules, position, turn.color, die, hasOpened || !rules.capture_to_go_home);
  }
}
