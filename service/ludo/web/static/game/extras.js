// What is needed less often: the link for watchers, the rules in force, and ways out.

import { confirmed } from "../ui/confirm.js";
import { h, refill } from "../ui/dom.js";
import { linkBox } from "./prompts.js";
import { nameOf } from "./words.js";

export class Extras {
  #exits = h("div.row");

  constructor({ id, rules }, rulesets, actions) {
    this.actions = actions;
    const preset = rulesets.presets.find(({ name }) => name === rules.preset);
    const rule = ({ name, title }) => [h("dt", {}, title), h("dd", {}, inWords(rules[name]))];
    this.element = h(
      "section.card.extras",
      { "aria-label": "More" },
      h(
        "details",
        {},
        h("summary", {}, "Link for watchers"),
        linkBox("Watch link", `#/game/${id}`),
      ),
      h(
        "details",
        {},
        h("summary", {}, `Rules: ${preset.title}`),
        h("dl", {}, rulesets.options.map(rule)),
      ),
      this.#exits,
    );
  }

  show({ status }) {
    const { actions } = this;
    const isOn = status === "waiting" || status === "active";
    const seats = actions.mySeats.filter((seat) => ["playing", "invited"].includes(seat.status));
    const abort = async () =>
      (await confirmed("End it for everyone?", "End game")) && actions.abort();
    refill(
      this.#exits,
      isOn && seats.map((seat) => this.#exit(seat, status === "waiting", seats.length > 1)),
      isOn && actions.keys.host && h("button", { id: "abort", onclick: abort }, "End game"),
    );
  }

  #exit(seat, isWaiting, isNamed) {
    const { actions } = this;
    const { color } = seat;
    const label = (isWaiting ? "Leave" : "Resign") + (isNamed ? ` as ${nameOf(seat)}` : "");
    const resign = async () => (await confirmed(`${label}?`, "Resign")) && actions.resign(color);
    const onclick = isWaiting ? () => actions.leave(color) : resign;
    return h("button", { id: `exit-${color}`, onclick }, label);
  }
}

function inWords(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return [value].flat().join(", ").replaceAll("_", " ");
}
