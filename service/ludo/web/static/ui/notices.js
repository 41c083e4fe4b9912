// What the page says outside any screen: notices, the connection, and news for screen readers.

import { h, refill } from "./dom.js";

const notice = document.getElementById("notice");
const connection = document.getElementById("connection");
const announcer = document.getElementById("announcer");
const KEPT_ANNOUNCEMENTS = 10;
const troubles = new Map();

export function showNotice(...words) {
  const dismiss = h("button", { onclick: clearNotice, "aria-label": "Dismiss" }, "×");
  refill(notice, h("p", {}, words), dismiss);
}

export function clearNotice() {
  notice.replaceChildren();
}

export const hasTrouble = () => troubles.size > 0;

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
