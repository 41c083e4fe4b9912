// The main panel: the die, whose turn it is, the clock, and what can be done next.

import { showDie } from "../board/die.js";
import { h, refill } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { Clock } from "./clock.js";

export class Panel {
  #title = h("h1");
  #detail = h("p.hint");
  #choices = h("div.choices");
  #announced;

  constructor(onRoll, signal) {
    this.clock = new Clock(signal);
    this.die = h("div.die-holder", { onclick: onRoll });
    const words = h("div.words", {}, this.#title, this.#detail);
    this.element = h(
      "section.card.panel",
      { tabindex: -1, "aria-label": "Play", "data-start": true },
      h("div.status", {}, this.die, words, this.clock.element),
      this.#choices,
    );
  }

  showDie(value, color, tumbleMs) {
    showDie(this.die, value, color, tumbleMs);
  }

  /** With `isNews`, screen readers are told too. */
  show({ title, detail, choices }, isNews = false) {
    const wasHere = [document.body, this.element].includes(document.activeElement);
    const hadFocus = wasHere || this.element.contains(document.activeElement);
    refill(this.#title, title);
    refill(this.#detail, detail);
    refill(this.#choices, choices);

    // Focus follows the game, unless the player has taken it elsewhere.
    const next = this.#choices.querySelector("[data-next]") ?? this.element;
    if (hadFocus && !this.#choices.contains(document.activeElement)) {
      next.focus({ preventScroll: true });
    }

    const news = isNews && `${this.#title.textContent}. ${this.#detail.textContent}`;
    if (news && news !== this.#announced) announce(news);
    this.#announced = news;
  }
}
