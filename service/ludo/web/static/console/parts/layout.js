// The parts that screens are made of.

import { h, heading, refill } from "../../ui/dom.js";
import { explain } from "./problems.js";

/** An address in the console. Empty values are left out of its query. */
export function hrefOf(path, query = {}) {
  const search = String(new URLSearchParams(Object.entries(query).filter(([, value]) => value)));
  return `#/${path.map(encodeURIComponent).join("/")}${search && `?${search}`}`;
}

/** The text is isolated, since a player may have written it, and right to left. */
export const link = (path, text, query) =>
  h("a", { href: hrefOf(path, query) }, h("bdi", {}, text));

/** `above` is a link to where the screen belongs, and `tags` go beside its title. */
export function screen({ title, above, tags, actions }, ...content) {
  return h(
    "div.screen",
    { "data-title": title },
    h(
      "header",
      {},
      above && h("p.above", {}, above),
      h("div.title", {}, heading(h("bdi", {}, title)), tags),
      h("div.row", {}, actions),
    ),
    content,
  );
}

export function card(title, ...content) {
  return h("section.card.stack", { "aria-label": title }, title && h("h2", {}, title), content);
}

export const columns = (...cards) => h("div.columns", {}, cards);

export const empty = (text) => h("p.empty", {}, text);

/** `tone` is `good`, `warning`, `bad` or `neutral`. */
export const tag = (text, tone = "neutral") => h(`span.tag.${tone}`, {}, text);

export const idText = (id) => h("code.id", {}, h("bdi", {}, id));

/** `[label, value]` pairs. Those with no value are left out. */
export function facts(pairs) {
  const row = ([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value));
  return h("dl.facts", {}, pairs.filter(([, value]) => value || value === 0).map(row));
}

/** `[label, number, href]` triples, of which `href` may be left out. */
export function figures(triples) {
  const figure = ([label, number, href]) =>
    h(
      `${href ? "a" : "div"}.card.figure`,
      { href },
      h("span", {}, label),
      h("b", {}, number.toLocaleString()),
    );
  return h("div.figures", {}, triples.map(figure));
}

/** Content that comes when `load` has it. If that fails, the rest of the screen still works. */
export function later(load, signal) {
  const element = h("div.stack");
  async function fill() {
    element.replaceChildren(h("p.hint.loading", {}, "Loading…"));
    try {
      refill(element, await load());
    } catch (error) {
      if (signal.aborted) return;
      const again = h("button", { onclick: fill }, "Try again");
      element.replaceChildren(h("p.problem", { role: "alert" }, explain(error)), again);
    }
  }
  fill();
  return element;
}
