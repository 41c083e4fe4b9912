// A game's rules in words, and how they differ from their preset.

import { h } from "../ui/dom.js";

const OWN_TITLES = { standard: "Classic" };

export const presetOf = ({ presets }, name) => presets.find((preset) => preset.name === name);

export const presetTitle = ({ name, title }) => OWN_TITLES[name] ?? title;

export const isSame = (one, other) => String(one) === String(other);

export function valueInWords(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return [value].flat().join(", ").replaceAll("_", " ");
}

/** Every rule, in a section that opens. Those that differ from the preset come first. */
export function rulesDetails(rules, rulesets) {
  const preset = presetOf(rulesets, rules.preset);
  const differs = ({ name }) => !isSame(rules[name], preset.rules[name]);
  const changed = rulesets.options.filter(differs);
  const row = (option) =>
    h(
      differs(option) ? "div.changed" : "div",
      {},
      h("dt", {}, option.title),
      h(
        "dd",
        {},
        valueInWords(rules[option.name]),
        differs(option) &&
          h("span.hint", {}, ` (usually ${valueInWords(preset.rules[option.name])})`),
      ),
    );
  const count = changed.length === 1 ? "1 house rule" : `${changed.length} house rules`;
  return h(
    "details.rule-list",
    {},
    h("summary", {}, `Rules: ${presetTitle(preset)}`, changed.length > 0 && `, with ${count}`),
    h("p.hint", {}, preset.description),
    h("dl", {}, [...changed, ...rulesets.options.filter((option) => !differs(option))].map(row)),
  );
}
