// The app's ladders, and each one's rows.

import { h } from "../ui/dom.js";
import { card, hrefOf, idText, link, screen, tag } from "./parts/layout.js";
import { NUMBER, pagedTable } from "./parts/lists.js";
import { ladderLink, playerLink } from "./parts/words.js";
import { ludo } from "./session.js";

export async function laddersScreen({ signal }) {
  const list = pagedTable({
    columns: [
      ["Ladder", ({ name }) => ladderLink(name)],
      ["Players", ({ players }) => players.toLocaleString(), NUMBER],
    ],
    fetchPage: (page) => ludo.api.listLadders(page, { signal }),
    ifEmpty: "There are no ladders yet. One begins with its first rated game.",
    signal,
  });
  return screen({ title: "Ladders" }, card(null, list));
}

/** With `around` in the query, it opens at that player. */
export async function ladderScreen({ id: name, query: { around }, signal }) {
  const marked = (row) => h(row.player_id === around ? "mark" : "span", {}, playerLink(row));
  const list = pagedTable({
    columns: [
      ["Rank", ({ rank }) => rank, NUMBER],
      ["Player", marked],
      ["External id", ({ external_id }) => external_id && idText(external_id)],
      ["Standing", ({ provisional }) => provisional && tag("Provisional")],
      ["Games", ({ games }) => games, NUMBER],
      ["Rating", ({ rating }) => h("b", {}, rating), NUMBER],
    ],
    fetchPage: (page) =>
      ludo.api.getLadder(name, page.cursor ? page : { ...page, around }, { signal }),
    ifEmpty: "Nobody is on this ladder.",
    signal,
  });
  const actions = [
    around && h("a.button", { href: hrefOf(["ladders", name]) }, "From the top"),
    h("a.button", { href: hrefOf(["games"], { ladder: name }) }, "Its games"),
  ];
  return screen({ title: name, above: link(["ladders"], "Ladders"), actions }, card(null, list));
}
