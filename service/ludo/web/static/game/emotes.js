// The reactions that a player can send.

import { getEmotes } from "../device/catalog.js";
import { h, refill } from "../ui/dom.js";
import { showNotice } from "../ui/notices.js";
import { explain } from "../ui/problems.js";

export class Emotes {
  element = h("div.emotes", { role: "group", "aria-label": "Emotes", hidden: true });
  #isLoaded = false;

  constructor(actions, signal) {
    Object.assign(this, { actions, signal });
  }

  /** Only a seat can send one, and only another person would see it. */
  show(game) {
    const { actions } = this;
    const [seat] = actions.mySeats;
    this.element.hidden = !seat || !actions.hasOthers;
    if (this.element.hidden || this.#isLoaded) return;
    this.#isLoaded = true;
    getEmotes(game.id, actions.keys.seats[seat.color], this.signal).then(
      (emotes) => refill(this.element, emotes.map(this.#button, this)),
      () => (this.#isLoaded = false),
    );
  }

  #button(emote) {
    const onclick = () =>
      this.actions.emote(emote).catch((problem) => showNotice(explain(problem)));
    return h("button", { onclick }, emote);
  }
}
