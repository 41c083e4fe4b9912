// The fields of the queue's form. Each has a path in the queue, such as `clock/seconds`.

import { DICE_TITLES, presetTitle } from "../../game/rules.js";
import { h } from "../../ui/dom.js";
import { field, select } from "../parts/forms.js";

export const ENTRIES = { anyone: "Anyone", accounts: "Accounts only", key: "The backend only" };

const AFTER_TIMEOUTS = { resign: "Resign", bot: "A bot takes over" };
const BOT_LEVELS = { easy: "Easy", medium: "Medium", hard: "Hard" };
const PERIODS = { day: "Daily", week: "Weekly", month: "Monthly" };
const YES_OR_NO = { true: "Yes", false: "No" };

// Text that is not of its kind is sent as it is, and the service says what is wrong with it.
const asNumber = (text) => (Number.isFinite(Number(text)) ? Number(text) : text);
const asFlag = (text) => text === "true";

// `usual` says what the service does if the field is left out.
const text = (path, label, usual) => ({ path, label, usual, parse: String });
const number = (path, label, usual) => ({ path, label, usual, parse: asNumber });
const choice = (path, label, usual, choices) => ({ path, label, usual, choices, parse: String });
const flag = (path, label) => ({ path, label, usual: "no", choices: YES_OR_NO, parse: asFlag });

/** By the title of their group. */
export const groupsOfFields = ({ presets }) => ({
  "The game": [
    number("seat_count", "Seats"),
    choice("rules/preset", "Rules", "Classic", titlesOf(presets)),
    choice("rules/dice", "Dice", "one", DICE_TITLES),
    number("rules/arms", "Arms of the board", "4, or one a seat"),
    flag("auto_roll", "Roll for the players"),
    flag("auto_move", "Play forced moves"),
  ],
  Clocks: [
    number("clock/seconds", "Seconds for a roll or move", "60"),
    number("clock/max_timeouts", "Timeouts in a row", "3"),
    choice("clock/then", "After those timeouts", "resign", AFTER_TIMEOUTS),
    number("time_limit_seconds", "Seconds for the game", "no limit"),
  ],
  Waiting: [
    choice("entry", "Open to", "anyone", ENTRIES),
    number("wait_seconds", "Seconds to keep a seat", "60"),
    number("bots_after_seconds", "Seconds until bots join", "never"),
    choice("bot_level", "Level of the bots", "medium", BOT_LEVELS),
  ],
  Rating: [
    text("ladder", "Ladder", "not rated"),
    choice("ladder_period", "Begin a new ladder", "never", PERIODS),
    number("rating_wait_seconds", "Seconds to find an equal", "20"),
  ],
});

const titlesOf = (presets) => Object.fromEntries(presets.map((p) => [p.name, presetTitle(p)]));

/** One field on the screen. Empty means that the queue leaves it out. */
export class Control {
  #parse;
  #input;
  #first;

  constructor({ path, label, usual, choices, parse }, value) {
    this.path = path;
    this.#parse = parse;
    this.#first = String(value ?? "");
    const placeholder = usual && `Default: ${usual}`;
    const inputmode = parse === asNumber && "decimal";
    this.#input = choices
      ? select({ name: path }, [["", placeholder], ...Object.entries(choices)], this.#first)
      : h("input", { name: path, value: this.#first, placeholder, inputmode });
    this.element = field(label, this.#input);
  }

  get isChanged() {
    return this.#input.value !== this.#first;
  }

  get value() {
    const typed = this.#input.value.trim();
    return typed ? this.#parse(typed) : undefined;
  }
}

export const valueAt = (queue, path) => path.split("/").reduce((part, name) => part?.[name], queue);

/** A copy. With no value it leaves the field out, and also its parent if that is then empty. */
export function withValue(queue, path, value) {
  const [name, inner] = path.split("/");
  const { [name]: old, ...others } = queue ?? {};
  const part = inner ? withValue(old, inner, value) : value;
  const isEmpty = part === undefined || (inner && !Object.keys(part).length);
  return isEmpty ? others : { ...others, [name]: part };
}
