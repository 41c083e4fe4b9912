// A game with seats, a clock and rules of one's choosing.

import { COLORS, badge } from "../board/shapes.js";
import { getBotLevels, getRulesets } from "../client/catalog.js";
import { createGame } from "../game/actions.js";
import { capital, h } from "../ui/dom.js";
import { MAX_NAME, myName } from "./name.js";
import { RulesForm } from "./rules-form.js";

const CLOCKS = {
  "": "No clock",
  15: "15 seconds",
  30: "30 seconds",
  60: "1 minute",
  86400: "1 day",
};
const PENALTIES = { bot: "A bot stands in", resign: "The seat resigns" };

export async function setupScreen() {
  const [rulesets, levels] = await Promise.all([getRulesets(), getBotLevels()]);
  const rows = COLORS.map((color, at) => seatRow(color, levels, at === 0));
  const seats = () => rows.map((row) => row.seat()).filter(Boolean);
  const rules = new RulesForm(rulesets);
  const [seconds, then] = [select(CLOCKS, ""), select(PENALTIES, "bot")];
  const autoMove = h("input", { type: "checkbox", checked: true });

  function onchange() {
    rules.setSeatCount(seats().length);
    then.disabled = !seconds.value;
    const shortage = seats().length < 2 ? "A game needs at least two seats." : "";
    for (const row of rows) row.kind.setCustomValidity(row.seat() ? "" : shortage);
  }

  function onsubmit(event) {
    event.preventDefault();
    const clock = seconds.value ? { seconds: Number(seconds.value), then: then.value } : undefined;
    createGame({ seats: seats(), rules: rules.request(), clock, auto_move: autoMove.checked });
  }

  onchange();
  return h(
    "form.setup",
    { onchange, onsubmit },
    h("h1", { tabindex: -1, "data-start": true }, "Custom game"),
    h(
      "section.card",
      {},
      h("h2", {}, "Seats"),
      rows.map((row) => row.element),
    ),
    h(
      "section.card",
      {},
      h("h2", {}, "Pace"),
      h("label.field", {}, "Time for each roll and move", seconds),
      h("label.field", {}, "After running out three times in a row", then),
      h("label.toggle", {}, "Play forced moves for us", autoMove),
    ),
    rules.element,
    h("button.primary.large", {}, "Create game"),
  );
}

function select(labels, chosen, attributes) {
  const option = ([value, label]) => h("option", { value, selected: value === chosen }, label);
  // An object lists its numeric keys first, but "none" reads best at the top.
  const entries = Object.entries(labels).sort(([a], [b]) => Boolean(a) - Boolean(b));
  return h("select", attributes, entries.map(option));
}

function seatRow(color, levels, isMine) {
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
    value: isMine && myName(),
  });
  const kind = select(kinds, isMine ? "human" : "bot:medium", {
    "aria-label": `${capital(color)} seat`,
    onchange: () => (name.disabled = !kind.value || kind.value === "open"),
  });

  function seat() {
    const [type, level] = kind.value.split(":");
    const given = (!name.disabled && name.value.trim()) || undefined;
    return type && { color, kind: type, level, name: given };
  }

  return { element: h("div.seat-row", {}, badge(color), kind, name), kind, seat };
}
