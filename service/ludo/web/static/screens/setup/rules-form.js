// The rules' part of the form. Its options and their needs all come from GET /v1/rulesets.

import { VARIANTS, meaningOf, presetTitle, valueInWords } from "../../game/rules.js";
import { capital, h, refill } from "../../ui/dom.js";
import { quickAdvice } from "../variant.js";
import { HouseRules } from "./house-rules.js";

// The form has a seat for each arm, so there can never be too few arms.
const OWN_WORDS = {
  arms: { title: "Players at most", description: "The board has an arm and a colour for each." },
};

export class RulesForm {
  #list = h("div.options");
  #changes = h("div.row.changes");

  /** It suggests a shorter game to many players. */
  advice = h("p.advice", { role: "status" });

  /** By name, the options that the form shows outside the house rules. */
  variants = Object.fromEntries(VARIANTS.map((name) => [name, h("div.variant")]));

  /** `saved` is the `choices` of an earlier form's `rules`. */
  constructor(rulesets, saved) {
    const rules = (this.rules = new HouseRules(rulesets, saved));
    const card = (preset) =>
      h(
        "label.preset",
        {},
        h("input", {
          type: "radio",
          id: `preset-${preset.name}`,
          name: "preset",
          checked: preset === rules.preset,
          onchange: () => (rules.preset = preset),
        }),
        h("strong", {}, presetTitle(preset)),
        h("span.hint", {}, preset.description),
      );
    const cards = rulesets.presets.map(card);
    this.element = h(
      "section.card.rules",
      {},
      h("h2", { id: "rules-title" }, "Rules"),
      this.variants.dice,
      h("div.presets", { role: "radiogroup", "aria-labelledby": "rules-title" }, cards),
      this.#changes,
      h("details", {}, h("summary", {}, "House rules"), this.#list),
    );
  }

  show(seatCount) {
    const { rules } = this;
    rules.seatCount = seatCount;
    const isVariant = ({ name }) => name in this.variants;
    const rows = rules.options.filter((option) => !isVariant(option)).map((one) => this.#row(one));
    refill(this.#list, rows);
    for (const option of rules.options.filter(isVariant)) {
      refill(this.variants[option.name], this.#row({ ...option, ...OWN_WORDS[option.name] }));
    }
    const useQuick = () => this.element.querySelector("#preset-quick").click();
    refill(this.advice, quickAdvice(seatCount, rules.preset.name, useQuick));
    const tag = ({ option, value, applies }) => {
      const text = `${option.title}: ${valueInWords(value)}`;
      return h("span.tag", {}, applies ? text : [h("s", {}, text), " (does not fit this game)"]);
    };
    const onclick = () => {
      rules.reset(VARIANTS);
      this.element.dispatchEvent(new Event("change", { bubbles: true }));
    };
    const reset = h("button.quiet", { type: "button", onclick }, "Reset");
    const changes = rules.changes.filter(({ option, applies }) => !applies || !isVariant(option));
    refill(this.#changes, changes.length > 0 && ["Your house rules:", changes.map(tag), reset]);
  }

  #row(option) {
    const { name, title, description, choices = [] } = option;
    const lacks = this.rules.lacks(option);
    const needsOfChoice = (choice) => {
      const unmet = this.rules.lacks(choice).join(" and ");
      return unmet && `${capital(valueInWords(choice.value))} needs ${unmet}.`;
    };
    // Changing it would undo a choice that is elsewhere in the form, and perhaps out of sight.
    const holders = this.rules.dependents(option);
    const heldBy = (holder) => {
      const choice = capital(valueInWords(this.rules.values[holder.name]));
      return `${choice} needs this, so change “${holder.title}” first.`;
    };
    const hint = [
      description,
      meaningOf(option, this.rules.values[name]),
      lacks.length && `Needs ${lacks.join(" and ")}.`,
      ...choices.map(needsOfChoice),
      ...holders.map(heldBy),
    ];
    const disabled = lacks.length > 0 || holders.length > 0;
    return h(
      "fieldset.option",
      { disabled, "aria-label": title, "aria-describedby": `hint-${name}` },
      h("strong", {}, title),
      this.#control(option),
      h("p.hint", { id: `hint-${name}` }, hint.filter(Boolean).join(" ")),
    );
  }

  #control({ name, title, type, numbers, choices, needs }) {
    const current = this.rules.values[name];
    const set = (value) => this.rules.set(name, value);
    const chips = (values, label, attributes) =>
      h(
        "div.chips",
        {},
        values.map((value) => {
          const input = h("input", { id: `${name}-${value}`, name, ...attributes(value) });
          return h("label", {}, input, h("span", {}, label(value)));
        }),
      );
    const isLacking = (value) =>
      choices?.some((choice) => choice.value === value && this.rules.lacks(choice).length);
    const radio = (value) => ({
      type: "radio",
      checked: value === current,
      disabled: !this.rules.allows({ needs }, value) || Boolean(isLacking(value)),
      onchange: () => set(value),
    });
    switch (type) {
      case "boolean":
        return h("input", {
          id: name,
          type: "checkbox",
          "aria-label": title,
          checked: current,
          onchange: () => set(!current),
        });
      case "integer":
        return chips(numbers, String, radio);
      case "choice":
        return chips(
          choices.map(({ value }) => value),
          (v) => capital(v.replaceAll("_", " ")),
          radio,
        );
      case "integer_set":
        return chips(numbers, String, (number) => ({
          type: "checkbox",
          checked: current.includes(number),
          disabled: String(current) === String(number), // the last one stays
          onchange: () => set(numbers.filter((n) => current.includes(n) !== (n === number))),
        }));
    }
  }
}
