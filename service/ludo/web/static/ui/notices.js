// What the page says outside any screen: problems, the connection, and news for screen readers.

import { h, refill } from "./dom.js";

const problem = document.getElementById("problem");
const connection = document.getElementById("connection");
const announcer = document.getElementById("announcer");
const KEPT_ANNOUNCEMENTS = 10;
const troubles = new Map();

export function showProblem({ message, errors = [] }) {
  const faults = errors.filter(({ detail }) => !message.includes(detail));
  refill(
    problem,
    h(
      "div",
      {},
      message,
      faults.map(({ pointer, detail }) => h("p", {}, `${pointer}: ${detail}`)),
    ),
    h("button", { onclick: clearProblem }, "Dismiss"),
  );
}

export function clearProblem() {
  problem.replaceChildren();
}

/** Says what is holding `source` up. With no text, that is over. */
export function setTrouble(source, text) {
  if (text) troubles.set(source, text);
  else troubles.delete(source);
  refill(connection, [...troubles.values()].at(-1));
}

export function announce(text) {
  announcer.append(h("p", {}, text));
  if (announcer.children.length > KEPT_ANNOUNCEMENTS) announcer.firstChild.remove();
}
