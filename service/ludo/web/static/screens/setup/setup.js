// A game with seats, a clock and rules of one's choosing.

import { COLORS, badge } from "../../board/shapes.js";
import { getBotLevels, getRulesets } from "../../device/catalog.js";
import { tab } from "../../device/storage.js";
import { createGame } from "../../game/starting.js";
import { capital, h, heading } from "../../ui/dom.js";
import { myMode } from "../mode.js";
import { MAX_NAME, myName } from "../name.js";
import { myVariant } from "../variant.js";
import { RulesForm } from "./rules-form.js";

const CLOCKS = {
  "": "No clock",
  15: "15 seconds",
  30: "30 seconds",
  60: "1 minute",
  86400: "1 day",
};
const PENALTIES = { bot: "A bot stands in", resign: "The seat resigns" };
const TIME_LIMITS = { "": "No limit", 300: "5 minutes", 600: "10 minutes", 1200: "20 minutes" };

export async function setupScreen() {
  const [rulesets, levels] = await Promise.all([getRulesets(), getBotLevels()]);
  // The tab keeps every choice, so that going back or reloading loses none.
  const rules = { preset: myMode(), chosen: myVariant() };
  const draft = tab.read("setup") ?? { seats: [], rules, autoMove: true };
  const rows = COLORS.map((color, at) => seatRow(color, levels, draft.seats[at] ?? usualSeat(at)));
  const form = new RulesForm(rulesets, draft.rules);
  const onBoard = () => rows.slice(0, form.rules.values.arms);
  const seats = () => onBoard().flatMap((row) => row.seat() || []);
  const seconds = select(CLOCKS, draft.seconds);
  const then = select(PENALTIES, draft.then);
  const limit = select(TIME_LIMITS, draft.limit);
  const autoMove = h("input", { type: "checkbox", checked: draft.autoMove });
  const reseated = h("p.advice.reseated", { role: "status" });
  let arms;

  function update() {
    const hasNewBoard = arms !== form.rules.values.arms;
    ({ arms } = form.rules.values);
    reseated.textContent = hasNewBoard ? reseat(onBoard(), rows.slice(arms)).join(" ") : "";
    form.show(seats().length);
    then.disabled = limit.disabled = !seconds.value;
    const shortage = seats().length < 2 ? "A game needs at least two seats." : "";
    for (const row of rows) {
      const { element, kind, name, seat } = row;
      element.hidden = !onBoard().includes(row);
      kind.setCustomValidity(seat() || element.hidden ? "" : shortage);
      name.disabled = !kind.value || kind.value === "open";
    }
  }

  function save() {
    tab.write("setup", {
      seats: rows.map(({ kind, name }) => ({ kind: kind.value, name: name.value })),
      rules: form.rules.choices,
      seconds: seconds.value,
      then: then.value,
      limit: limit.value,
      autoMove: autoMove.checked,
    });
  }

  function onchange() {
    update();
    save();
  }

  /** Enter ends a name. It should not also start a game that is half set up. */
  function onkeydown(event) {
    if (event.key === "Enter" && event.target.matches("input, select")) event.preventDefault();
  }

  function onsubmit(event) {
    event.preventDefault();
    const whole = Number(limit.value) || undefined;
    // Bots use next to none of the time, so the people share it.
    const people = seats().filter(({ kind }) => kind !== "bot").length || 1;
    const share = whole && Math.floor(whole / people);
    const pace = seconds.value && {
      clock: { seconds: Number(seconds.value), then: then.value, total_seconds: share },
      time_limit_seconds: whole,
    };
    createGame({ seats: seats(), rules: form.rules.request, auto_move: autoMove.checked, ...pace });
  }

  update();
  return h(
    "form.setup",
    { onchange, oninput: save, onkeydown, onsubmit },
    heading("Custom game"),
    h(
      "section.card",
      {},
      h("h2", {}, "Seats"),
      form.variants.arms,
      rows.map((row) => row.element),
      reseated,
      form.advice,
    ),
    h(
      "section.card",
      {},
      h("h2", {}, "Pace"),
      h("label.field", {}, "Time for each roll and move", seconds),
      h("label.field", {}, "After running out three times in a row", then),
      h("label.field", {}, "Time for the whole game, which then goes to points", limit),
      h("label.toggle", {}, "Play forced moves for us", autoMove),
    ),
    form.element,
    h("button.primary.large", {}, "Create game"),
  );
}

const usualSeat = (at) => (at === 0 ? { kind: "human", name: myName() } : { kind: "bot:medium" });

/** Gives people whose colours are off the board the seats of nobody or of bots, and says so. */
function reseat(onBoard, offBoard) {
  const ofKind = (rows, kind) => rows.filter((row) => (row.seat().kind ?? "") === kind);
  return [...ofKind(offBoard, "human"), ...ofKind(offBoard, "open")].map((row) => {
    // This device keeps a seat even if friends have all the others.
    const isLastHere = row.seat().kind === "human" && !ofKind(onBoard, "human").length;
    const [free] = ["", "bot", isLastHere && "open"].flatMap((kind) => ofKind(onBoard, kind));
    const player = row.seat().name ?? `${capital(row.color)}’s player`;
    if (!free) return `${player} has no seat on this board.`;
    const displaced = free.seat().kind === "open" ? ", in place of a friend" : "";
    for (const field of ["kind", "name"]) {
      [row[field].value, free[field].value] = [free[field].value, row[field].value];
    }
    return `${player} now has ${capital(free.color)}${displaced}.`;
  });
}

function select(labels, chosen, attributes) {
  const option = ([value, label]) => h("option", { value, selected: value === chosen }, label);
  // An object lists its numeric keys first, but "none" reads best at the top.
  const entries = Object.entries(labels).sort(([a], [b]) => Boolean(a) - Boolean(b));
  return h("select", attributes, entries.map(option));
}

function seatRow(color, levels, chosen) {
  const kinds = {
    human: "On this device",
    open: "Friend by link",
    ...Object.fromEntries(levels.map((level) => [`bot:${level}`, `${capital(level)} bot`])),
    "": "Nobody",
  };
  const name = h("input", {
    "aria-label": `${capital(color)} name`,
    placeholder: capital(color),
    maxlength: MAX_NAME,
    value: chosen.name,
  });
  const kind = select(kinds, chosen.kind, { "aria-label": `${capital(color)} seat` });

  function seat() {
    const [type, level] = kind.value.split(":");
    const given = (!name.disabled && name.value.trim()) || undefined;
    return type && { color, kind: type, level, name: given };
  }

  return { element: h("div.seat-row", {}, badge(color), kind, name), color, kind, name, seat };
}
