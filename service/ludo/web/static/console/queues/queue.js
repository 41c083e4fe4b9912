// Creates, edits or deletes one queue. What the form has no field for is edited as JSON.

import { getRulesets } from "../../device/catalog.js";
import { confirmed } from "../../ui/confirm.js";
import { h } from "../../ui/dom.js";
import { action, field, form } from "../parts/forms.js";
import { card, hrefOf, link, screen } from "../parts/layout.js";
import { Mistake } from "../parts/problems.js";
import { counted } from "../parts/words.js";
import { ludo } from "../session.js";
import { Control, groupsOfFields, valueAt, withValue } from "./fields.js";

const OTHERS =
  "Such as house rules, pools, parties and metadata. The API reference lists them all.";

/** With no `id`, it is a new queue. */
export async function queueScreen({ id, done }) {
  const [queue, rulesets] = await Promise.all([
    id ? existing(id) : { seat_count: 2 },
    getRulesets(),
  ]);
  const groups = Object.entries(groupsOfFields(rulesets)).map(([title, fields]) => ({
    title,
    controls: fields.map((one) => new Control(one, valueAt(queue, one.path))),
  }));
  const controls = groups.flatMap((group) => group.controls);
  const rest = controls.reduce((left, { path }) => withValue(left, path), queue);
  const json = JSON.stringify(rest, null, 2);
  const rows = Math.min(16, json.split("\n").length + 2);
  const others = h("textarea.json", { name: "others", rows, spellcheck: "false" }, json);
  const nameInput = h("input", { name: "name", autocapitalize: "off" });

  /** A queue is replaced whole, so the changes are made to it as it is now. */
  async function save() {
    const name = id ?? (await unused(nameInput.value.trim()));
    const latest = id ? await existing(id) : queue;
    const typed = others.value === json ? undefined : parsed(others.value);
    let edited = typed ?? latest;
    for (const { path, isChanged, value } of controls) {
      const kept = valueAt(typed, path) ?? valueAt(latest, path);
      edited = withValue(edited, path, isChanged ? value : kept);
    }
    await ludo.api.putQueue(name, edited);
    await done(["The queue ", h("bdi", {}, name), " is saved."], hrefOf(["queues"]));
  }

  const fieldset = (title, ...fields) =>
    h("fieldset", {}, h("legend", {}, title), h("div.field-grid", {}, fields));
  const actions = id && [
    h("a.button", { href: hrefOf(["games"], { queue: id }) }, "Its games"),
    action("Delete", () => remove(id, done), "button.danger"),
  ];
  return screen(
    { title: id ?? "New queue", above: link(["queues"], "Queues"), actions },
    card(
      null,
      form(
        "Save the queue",
        save,
        !id && h("div.field-grid", {}, field("Name", nameInput, "Players’ apps search by it.")),
        groups.map((group) =>
          fieldset(
            group.title,
            group.controls.map(({ element }) => element),
          ),
        ),
        field("Other settings, as JSON", others, OTHERS),
      ),
    ),
  );
}

/** As it was sent, without the defaults, which saving would otherwise fix in it. */
async function stored(name) {
  const { queues } = await ludo.api.getApp();
  return Object.hasOwn(queues, name) ? queues[name] : undefined;
}

async function existing(name) {
  const queue = await stored(name);
  if (!queue) throw new Mistake("The app has no queue of this name. It may have been deleted.");
  return queue;
}

async function unused(name) {
  if (!name) throw new Mistake("Give the queue a name.", "#/name");
  if (await stored(name)) throw new Mistake("There is already a queue of this name.", "#/name");
  return name;
}

function parsed(text) {
  try {
    const value = JSON.parse(text.trim() || "{}");
    if (value?.constructor === Object) return value;
  } catch (error) {
    throw new Mistake(error.message, "#/others");
  }
  throw new Mistake("This must be an object, in braces.", "#/others");
}

async function remove(name, done) {
  const { items } = await ludo.api.listQueues();
  const waiting = items.find((queue) => queue.name === name)?.waiting ?? 0;
  const effect =
    `Nobody will be able to search in it, and it has ${counted(waiting, "player")} waiting. ` +
    "Its settings are lost. Its games go on, and its ladder stays.";
  if (!(await confirmed(["Delete the queue ", h("bdi", {}, name), "?"], "Delete", effect))) return;
  await ludo.api.deleteQueue(name);
  await done(["The queue ", h("bdi", {}, name), " is deleted."], hrefOf(["queues"]));
}
