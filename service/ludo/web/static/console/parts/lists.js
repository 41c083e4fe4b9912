// Tables. A column is `[heading, cell]` or `[heading, cell, NUMBER]`, where `cell` takes an item.

import { h } from "../../ui/dom.js";
import { action } from "./forms.js";
import { empty, later } from "./layout.js";

export const NUMBER = "numeric";
const PAGE_SIZE = 25;
const MOST_EMPTY_PAGES = 5; // for one press, since each counts towards the app's rate limit

export function table(columns, items) {
  const head = ([heading, , kind]) => h("th", { scope: "col", class: kind }, heading);
  const isWide = columns.filter(([, , kind]) => kind !== NUMBER).length > 2;
  return h(
    isWide ? "table.list.wide" : "table.list",
    {},
    h("thead", {}, h("tr", {}, columns.map(head))),
    h("tbody", {}, rowsOf(columns, items)),
  );
}

function rowsOf(columns, items) {
  const cellsOf = (item) =>
    columns.map(([heading, cell, kind]) =>
      h("td", { class: kind, "data-label": heading }, cell(item)),
    );
  return items.map((item) => h("tr", { tabindex: -1 }, cellsOf(item)));
}

/** `fetchPage` takes `{limit, cursor}`, and `ifEmpty` is said of a list with nothing in it. */
export function pagedTable({ columns, fetchPage, ifEmpty, signal, limit = PAGE_SIZE }) {
  const [list, note] = [table(columns, []), empty()];
  const [body] = list.tBodies;
  const more = action("Show more", async () => (await addPage())?.focus({ preventScroll: true }));
  more.removeAttribute("id"); // a screen may have several
  let cursor;

  /** Gives the first new row. A filtered page can be empty although more follow. */
  async function addPage() {
    let items;
    for (let pages = 0; pages < MOST_EMPTY_PAGES; pages++) {
      ({ items, next_cursor: cursor } = await fetchPage({ limit, cursor }));
      if (items.length || !cursor) break;
    }
    const rows = rowsOf(columns, items);
    body.append(...rows);
    list.hidden = !body.rows.length;
    note.hidden = !list.hidden;
    note.textContent = cursor ? "None so far, but there are more to look through." : ifEmpty;
    more.hidden = !cursor;
    return rows[0];
  }

  return later(() => addPage().then(() => [list, note, more]), signal);
}
