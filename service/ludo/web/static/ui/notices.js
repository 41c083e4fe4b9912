// What the page says outside any screen: notices, the connection, and news for screen readers.

import { h, refill } from "./dom.js";

const notice = document.getElementById("notice");
const connection = document.getElementById("connection");
const announcer = document.getElementById("announcer");
const KEPT_ANNOUNCEMENTS = 10;

export function showNotice(...words) {
  const dismiss = h("button", { onclick: clearNotice, "aria-label": "Dismiss" }, "×");
  refill(notice, h("p", {}, words), dismiss);
}

export function clearNotice() {
  notice.replaceChildren();
}

export const hasTrouble = () => connection.textContent !== "";

/** With no text, the trouble is over. */
export function showTrouble(text) {
  refill(connection, text);
}

export function announce(text) {
  announcer.append(h("p", {}, text));
  if (announcer.children.length > KEPT_ANNOUNCEMENTS) announcer.firstChild.remove();
}
