// The panel that shows each HTTP call as curl.

import { calls } from "../device/service.js";
import { copyButton } from "./copy.js";
import { curl } from "./curl.js";
import { h } from "./dom.js";

const KEPT = 30;

export function showCalls() {
  const panel = document.getElementById("calls");
  const toggle = document.getElementById("show-calls");
  const list = panel.querySelector("ol");
  const outcomes = new WeakMap();

  function setOpen(isOpen) {
    panel.hidden = !isOpen;
    toggle.setAttribute("aria-expanded", isOpen);
    (isOpen ? panel : toggle).focus();
  }

  function add(call) {
    const command = h("pre", {}, curl(call));
    const title = h("strong", {}, `${call.method} /${call.path}`);
    outcomes.set(call, h("span.tag"));
    const heading = h("div.row", {}, title, outcomes.get(call), copyButton("Copy", command));
    list.prepend(h("li", {}, heading, command));
    list.children[KEPT]?.remove();
  }

  toggle.addEventListener("click", () => setOpen(panel.hidden));
  document.getElementById("close-calls").addEventListener("click", () => setOpen(false));
  panel.addEventListener("keydown", ({ key }) => key === "Escape" && setOpen(false));
  calls.addEventListener("attempt", ({ detail: { call, outcome } }) => {
    if (!outcomes.has(call)) add(call);
    outcomes.get(call).textContent = outcome;
  });
}
