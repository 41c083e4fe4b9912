// One game on screen. It keeps the board and the panels in step with what has been shown so far.

import { BoardView } from "../board/view.js";
import { note } from "../client/keyring.js";
import { hasActedOn } from "../client/outbox.js";
import { h } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { Actions } from "./actions.js";
import { Extras } from "./extras.js";
import { Panel } from "./panel.js";
import { Playback } from "./playback.js";
import { promptFor, resumeButtons } from "./prompts.js";
import { Roster } from "./roster.js";
import { nameOf, position, seatOf, sentence, who } from "./words.js";

const KEPT_LINES = 60;
const STEPS_OF_A_TURN = ["rolled", "rolled_for_start", "moved", "turn_passed", "timed_out"];

export class Table {
  actions = new Actions(() => this.game);
  #roster = new Roster();
  #log = h("ol", { tabindex: 0, "aria-label": "What happened, newest first" });
  #lastRoll;

  /** What the player can ask for. Each does nothing unless it is legal on the board as shown. */
  play = {
    roll: () => this.#openTurn?.phase === "roll" && this.actions.roll(),
    move: (piece) => this.#moves.some((move) => move.piece === piece) && this.actions.move(piece),
    preview: (piece) => this.view.preview(this.game.turn?.color, this.#moves, piece),
  };

  constructor(game, board, rulesets, signal) {
    const { roll, move, preview } = this.play;
    Object.assign(this, { game, board });
    this.view = new BoardView(board, game.rules, { onPick: move, onPoint: preview });
    this.panel = new Panel(roll, signal);
    this.extras = new Extras(game, rulesets, this.actions);
    this.playback = new Playback({
      pieces: this.view.pieces,
      onEvent: (...update) => this.#tell(...update),
      onSettle: (...update) => this.#settle(...update),
      signal,
    });
    const log = h("section.card.log", {}, this.#log);
    const side = h(
      "div.side",
      {},
      this.panel.element,
      this.#roster.element,
      log,
      this.extras.element,
    );
    this.element = h("div.table", {}, this.view.element, side);
  }

  get #openTurn() {
    const { id: gameId, version } = this.game;
    const isOpen = !this.playback.isPlaying && !hasActedOn({ gameId, version });
    return isOpen ? this.actions.myTurn : undefined;
  }

  get #moves() {
    return this.#openTurn?.legal_moves ?? [];
  }

  /** Adds an event to the log, and returns its line if it has one. */
  record(event, game) {
    this.#roster.note(event);
    if (event.die) this.#lastRoll = event;
    const words = sentence(game, this.board, event);
    if (!words) return undefined;
    const line = h("li", { "data-seq": event.seq }, words);
    this.#log.prepend(line);
    this.#log.children[KEPT_LINES]?.remove();
    return line;
  }

  /** Takes the game as it is, after the service has lost its latest events. */
  rewind(game) {
    for (const line of [...this.#log.children]) if (line.dataset.seq > game.version) line.remove();
    this.playback.dropQueued();
    this.playback.add(game, []);
  }

  /** Offers what can be done now. */
  refresh() {
    if (this.playback.isPlaying) return;
    const { game, actions } = this;
    const { myTurn, mySeats } = actions;
    this.#markMoves();
    this.panel.show(promptFor(game, this.board, actions, this.play), Boolean(myTurn || !game.turn));
    this.#roster.show(game, mySeats);
    this.extras.show(game);
    document.title = myTurn ? "Your turn · Ludo" : "Ludo";
  }

  #markMoves() {
    this.view.pieces.markMovable(
      this.game.turn?.color,
      this.#moves.map((move) => move.piece),
    );
    this.play.preview();
  }

  #tell(event, game, tumbleMs) {
    const line = this.record(event, game);
    if (!line) return;
    announce(line.textContent);
    if (!STEPS_OF_A_TURN.includes(event.type)) return;
    this.#markMoves();
    this.view.markTurn(event.color);
    this.panel.clock.set();
    if (event.die) this.panel.showDie(event.die, event.color, tumbleMs);
    const [, ...deed] = line.cloneNode(true).childNodes;
    const title = who(seatOf(game, event.color));
    this.panel.show({ title, detail: deed, choices: resumeButtons(this.actions) });
  }

  #settle(game, receivedAt) {
    const { turn, seats } = game;
    this.game = game;
    note(game);
    this.element.dataset.status = game.status;
    this.element.dataset.version = game.version;
    const names = Object.fromEntries(seats.map((seat) => [seat.color, nameOf(seat)]));
    this.view.label(names, position(game, this.board));
    this.view.pieces.show(seats);
    this.view.markTurn(turn?.color);
    const { die, color } = (turn?.die || this.actions.myTurn ? turn : this.#lastRoll) ?? seats[0];
    this.panel.showDie(die, color);
    this.panel.clock.set(turn, receivedAt, Boolean(this.actions.myTurn));
    this.refresh();
  }
}
