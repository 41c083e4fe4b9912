// What is needed less often: the game's number and rules, its link, the keys, and ways out.

import { confirmed } from "../ui/confirm.js";
import { linkBox } from "../ui/copy.js";
import { h, refill } from "../ui/dom.js";
import { rulesDetails } from "./rules.js";
import { isIn, isOver } from "./seats.js";
import { titleOf } from "./standing-words.js";
import { nameOf } from "./words.js";

export class Extras {
  #title = h("p.hint.title");
  #exits = h("div.row");

  constructor({ id, rules }, rulesets, actions) {
    this.actions = actions;
    const key = (name) => h("kbd", {}, name);
    const keys = [key("R"), " rolls, ", key("1"), " to ", key(rules.pieces), " move, and "];
    const dieKeys = ["If a piece asks which die, press its number, or ", key("Esc"), "."];
    this.element = h(
      "section.card.extras",
      { "aria-label": "More" },
      this.#title,
      rulesDetails(rules, rulesets),
      h(
        "details",
        {},
        h("summary", {}, "Link for watchers"),
        linkBox("Watch link", `#/game/${id}`),
      ),
      h("p.hint.keys", {}, keys, key("Enter"), " takes the choice in focus."),
      rules.dice !== "one" && h("p.hint.keys", {}, dieKeys),
      this.#exits,
    );
  }

  show(game) {
    const { actions } = this;
    refill(this.#title, actions.keys.number && `${titleOf(actions.keys)} on this device`);
    const isWaiting = game.status === "waiting";
    // An invitation has its way out in the main panel. Resigning would lose to someone who may
    // never come, when a few seconds more would call the game off.
    const hasExit = (seat) => isIn(seat) && seat.status !== "invited" && !actions.isAwaitingOther;
    const seats = actions.mySeats.filter(hasExit);
    const abort = async () =>
      (await confirmed("End it for everyone?", "End game")) && actions.abort();
    refill(
      this.#exits,
      !isOver(game) && [
        seats.map((seat) => this.#exit(seat, isWaiting, seats.length > 1)),
        actions.keys.host && h("button", { id: "abort", onclick: abort }, "End game"),
      ],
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
