// A game's rules in words, and how they differ from their preset.

import { h } from "../ui/dom.js";

const OWN_TITLES = { standard: "Classic" };
const DICE_IN_WORDS = { two: "two dice", stacked: "stacked sixes" };

export const DICE_TITLES = { one: "One", two: "Two", stacked: "Stacked" };

/** These options change the kind of game, so they are named and not counted as house rules. */
export const VARIANTS = ["arms", "dice"];

export const presetOf = ({ presets }, name) => presets.find((preset) => preset.name === name);

export const presetTitle = ({ name, title }) => OWN_TITLES[name] ?? title;

/** Such as "Quick, 6 arms, two dice". */
export function rulesTitle(rulesets, { preset, arms, dice }) {
  const usual = presetOf(rulesets, preset);
  const board = arms > usual.rules.arms && `${arms} arms`;
  return [presetTitle(usual), board, DICE_IN_WORDS[dice]].filter(Boolean).join(", ");
}

/** What a rule's value means, where it is one of several choices. */
export const meaningOf = ({ choices }, chosen) =>
  choices?.find(({ value }) => value === chosen)?.description;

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
  const { length } = changed.filter(({ name }) => !VARIANTS.includes(name));
  const count = length === 1 ? "1 house rule" : `${length} house rules`;
  const variants = changed.filter(({ name }) => VARIANTS.includes(name));
  const meanings = variants.map((option) => meaningOf(option, rules[option.name]));
  return h(
    "details.rule-list",
    {},
    h("summary", {}, `Rules: ${rulesTitle(rulesets, rules)}`, length > 0 && `, with ${count}`),
    h("p.hint", {}, [preset.description, ...meanings].filter(Boolean).join(" ")),
    h("dl", {}, [...changed, ...rulesets.options.filter((option) => !differs(option))].map(row)),
  );
}
