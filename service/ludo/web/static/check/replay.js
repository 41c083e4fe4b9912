// Plays a record again. Only the choices are taken from it: the secret gives each die, the rules
// give all that follows, and the record must agree. Clocks, names and times are not checked.

import { dieOf } from "../client/index.js";
import { Fault, colorName, isSame, mismatch, need } from "./faults.js";
import { openingOf } from "./opening.js";

const CUT_SHORT = "The record is cut short: it stops before the game does.";
const MOVE_FIELDS = ["piece", "from", "to", "path", "captures", "extra_roll"];
const COMPARED_FIELDS = ["type", "color", "die", "salt", "reason", "winners", ...MOVE_FIELDS];
const FACES = [1, 2, 3, 4, 5, 6];

/** Throws a Fault at the first thing that is wrong. */
export class Replay {
  /** Each has the `seq`, `color`, `die` and `salt` of its event, its `number` and `isScripted`. */
  rolls = [];
  status = "waiting";
  #checked = 0;
  #isTimedOut = false; // so the service plays the rest of this turn
  #isTimeUp = false;
  #kinds;

  constructor(record) {
    need(record.events.length, "The record is empty.");
    this.record = record;
    this.match = openingOf(record);
    this.#kinds = new Map(record.seats.map((s) => [s.color, s.invited ? "open" : s.kind]));
    this.#expect({ type: "game_created" });
    while (this.status === "waiting") this.#gather();
    while (this.status === "active") this.#play();
    this.endSeq = this.#checked;
    const mayFollow = new Set(["rematch_created", this.status === "finished" && "game_voided"]);
    while (mayFollow.delete(record.events[this.#checked]?.type)) this.#accept();
    if (this.#checked < record.events.length) this.#refuse();
    need(this.#checked >= record.version, CUT_SHORT);
    need(this.#checked === record.version, "The record has more events than it says.");
  }

  get #next() {
    const event = this.record.events[this.#checked];
    need(event, CUT_SHORT);
    need(event.seq === this.#checked + 1, "Part of the record is missing or out of order.");
    return event;
  }

  get #isPersonToPlay() {
    const { color, moves } = this.match.turn;
    const isRolledForThem = this.record.auto_roll && !moves;
    return this.#kinds.get(color) === "human" && !this.#isTimedOut && !isRolledForThem;
  }

  /** If the next event is no legal move, then it differs from whichever this gives. */
  get #chosenMove() {
    const { moves } = this.match.turn;
    const { piece, die } = this.#next;
    return moves.find((move) => move.piece === piece && move.die === (die ?? move.die)) ?? moves[0];
  }

  #expect(due) {
    const found = this.#next;
    if (!COMPARED_FIELDS.every((field) => isSame(found[field], due[field]))) this.#refuse(due);
    this.#checked++;
  }

  /** For an event that someone chose, which is right as long as it may happen now. */
  #accept(mayHappen = true) {
    const { type, color } = this.#next;
    if (!mayHappen) this.#refuse();
    this.#expect({ type, color });
  }

  #refuse(due) {
    throw new Fault(mismatch(due, this.#next, this.rolls.length));
  }

  #gather() {
    const { type, color, kind } = this.#next;
    const isOpen = this.#kinds.get(color) === "open";
    switch (type) {
      case "seat_joined":
        this.#accept(isOpen && (kind === "human" || kind === "bot"));
        return this.#kinds.set(color, kind);
      case "seat_left":
        this.#accept(this.#kinds.has(color));
        return this.#kinds.set(color, "open");
      case "seat_resigned":
        this.#accept(isOpen && Boolean(this.record.start_by) && this.match.playing.includes(color));
        return this.match.resign(color);
      case "game_aborted":
        return this.#abort();
      default:
        return this.#start();
    }
  }

  #start() {
    const { match } = this;
    this.#expect({ type: "game_started" });
    this.status = "active";
    for (const color of match.playing) {
      if (this.#kinds.get(color) === "open") delete match.position[color];
    }
    const fewest = match.rules.teams ? 4 : 2;
    need(Object.keys(match.position).length >= fewest, "The game begins with too few players.");
    if (this.#finishIfWon()) return;
    let contenders = match.playing;
    const hasRollOff = match.rules.opening === "roll_off" && !this.record.custom_position;
    while (hasRollOff && contenders.length > 1) {
      const faces = contenders.map((color) => this.#throw("rolled_for_start", color));
      contenders = contenders.filter((_, at) => faces[at] === Math.max(...faces));
    }
    match.startFirstTurn(contenders[0]);
    this.#expect({ type: "turn_started", color: match.turn.color });
  }

  #play() {
    const { match, record } = this;
    const { turn } = match;
    const { type, color } = this.#next;
    const isForced = new Set(turn.moves?.map(({ from, die }) => `${from} ${die}`)).size === 1;
    if (record.auto_move && isForced) return this.#move(turn.moves[0]);
    switch (type) {
      case "seat_resigned":
        this.#accept(match.playing.includes(color));
        match.resign(color);
        return this.#carryOn();
      case "seat_replaced":
        this.#accept(match.playing.includes(color) && this.#kinds.get(color) !== "bot");
        return this.#kinds.set(color, "stand-in");
      case "seat_resumed":
        this.#accept(this.#kinds.get(color) === "stand-in");
        if (color === turn.color) this.#isTimedOut = false;
        return this.#kinds.set(color, "human");
      case "timed_out":
        this.#accept(Boolean(record.clock) && color === turn.color && this.#isPersonToPlay);
        this.#isTimedOut = true;
        return;
      case "last_round":
        this.#accept(Boolean(record.time_limit_seconds) && !this.#isTimeUp);
        this.#isTimeUp = true;
        match.round.isLast = true;
        return;
      case "game_aborted":
        return this.#abort();
      default:
        return turn.moves ? this.#move(this.#chosenMove) : this.#roll();
    }
  }

  #roll() {
    const { color } = this.match.turn;
    const { salt } = this.#next;
    const isByPerson = this.#isPersonToPlay;
    const length = this.match.rules.dice === "two" ? 2 : 1;
    this.match.roll(Array.from({ length }, () => this.#throw("rolled", color, salt)));
    // Whoever knows the secret can choose a die by its salt.
    need(
      salt === undefined || isByPerson,
      `Roll ${this.rolls.length} has a salt, although the service rolled it for ${colorName(color)}.`,
    );
    this.#carryOn();
  }

  #throw(type, color, salt) {
    const { secret, scripted = [] } = this.record.dice;
    const number = this.rolls.length + 1;
    const { seq, die: shown } = this.#next;
    const isScripted = scripted.some(({ first, last }) => first <= number && number <= last);
    const die = isScripted && FACES.includes(shown) ? shown : dieOf(secret, number, salt);
    need(salt === undefined || typeof salt === "string", `Roll ${number}’s salt is not text.`);
    this.#expect({ type, color, die, salt });
    this.rolls.push({ seq, number, color, die, salt, isScripted });
    return die;
  }

  #move(move) {
    const { color } = this.match.turn;
    // With one die there is no face to choose, so a move names none.
    const die = this.match.rules.dice === "one" ? undefined : move.die;
    this.#expect({ type: "moved", color, ...move, die });
    this.match.move(move);
    if (this.match.finished.includes(color)) this.#expect({ type: "seat_finished", color });
    this.#carryOn();
  }

  #carryOn() {
    const { color, passed, isOver } = this.match.turn;
    if (passed) this.#expect({ type: "turn_passed", color, reason: passed });
    if (this.#finishIfWon() || !isOver) return;
    this.match.startNextTurn();
    this.#isTimedOut = false;
    this.#expect({ type: "turn_started", color: this.match.turn.color });
  }

  #finishIfWon() {
    const { winners } = this.match;
    if (!winners.length) return false;
    this.#expect({ type: "game_finished", winners });
    this.status = "finished";
    return true;
  }

  #abort() {
    this.#accept();
    this.status = "aborted";
  }
}
