// What has happened, newest first.

import { h } from "../ui/dom.js";

const KEPT_LINES = 60;

export class Log {
  #list = h("ol", { tabindex: 0, "aria-label": "What happened, newest first" });
  element = h("section.card.log", {}, this.#list);

  /** Returns the new line. */
  add(seq, words) {
    const line = h("li", { "data-seq": seq }, words);
    this.#list.prepend(line);
    this.#list.children[KEPT_LINES]?.remove();
    return line;
  }

  dropAfter(seq) {
    for (const line of [...this.#list.children]) if (line.dataset.seq > seq) line.remove();
  }
}
