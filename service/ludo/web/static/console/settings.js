// The app's settings. Only what was changed is sent, so a colleague's other changes stand.

import { h } from "../ui/dom.js";
import { checkbox, field, form } from "./parts/forms.js";
import { card, columns, facts, idText, screen } from "./parts/layout.js";
import { ludo } from "./session.js";

const FLAGS = [
  ["guests", "Allow guests", "Anyone who knows the app’s id can sign up."],
  [
    "public_players",
    "Public players",
    "Whoever sees a game also sees its players’ ids and profiles.",
  ],
];

const RIGHTS = [
  ["create", "Create or import games"],
  ["matchmake", "Find opponents without a queue"],
  ["rename", "Change their name and profile"],
  ["test", "Create and control test games"],
  ["metadata", "Set a game’s metadata"],
  ["abort", "Abort games that they host"],
  ["delete", "Delete games that they host"],
];

const isToggled = (box) => box.checked !== box.defaultChecked;

export async function settingsScreen({ signal, done }) {
  const app = await ludo.api.getApp({}, { signal });
  const box = (value, checked) => h("input", { type: "checkbox", value, checked });
  const flags = FLAGS.map(([name]) => box(name, app[name]));
  const rights = RIGHTS.map(([name]) => box(name, app.players_may.includes(name)));
  const rows = Math.min(16, app.emotes.length + 2);
  const emotes = h("textarea", { name: "emotes", rows }, app.emotes.join("\n"));

  async function save() {
    const changes = Object.fromEntries(flags.filter(isToggled).map((b) => [b.value, b.checked]));
    if (rights.some(isToggled)) changes.players_may = await latestRights(rights.filter(isToggled));
    if (emotes.value !== emotes.defaultValue) changes.emotes = linesOf(emotes.value);
    if (!Object.keys(changes).length) return done("Nothing was changed.");
    await ludo.api.editApp(changes);
    await done("The settings are saved.");
  }

  const labelled = (boxes, words) =>
    words.map(([, label, hint], at) => checkbox(label, boxes[at], hint));
  const about = facts([
    ["Name", h("bdi", {}, app.name)],
    ["Public id", idText(app.id)],
  ]);
  return screen(
    { title: "Settings" },
    form(
      "Save the settings",
      save,
      columns(
        card("The app", about, labelled(flags, FLAGS)),
        card("Players may", labelled(rights, RIGHTS)),
      ),
      card(
        "Emotes",
        field("What players can send", emotes, "One to a line. With none, emotes are off."),
      ),
    ),
  );
}

/** The list is replaced whole, so it starts from what the service has now. */
async function latestRights(toggled) {
  const rights = new Set((await ludo.api.getApp()).players_may);
  for (const { value, checked } of toggled) {
    if (checked) rights.add(value);
    else rights.delete(value);
  }
  return [...rights];
}

function linesOf(text) {
  const lines = text.split("\n").map((line) => line.trim());
  return lines.filter(Boolean);
}
