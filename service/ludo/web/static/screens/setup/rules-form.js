// The rules' part of the form. It knows no option by name: all come from GET /v1/rulesets.

import { presetTitle, valueInWords } from "../../game/rules.js";
import { capital, h, refill } from "../../ui/dom.js";
import { HouseRules } from "./house-rules.js";

export class RulesForm {
  #list = h("div.options");
  #changes = h("div.row.changes");

  /** `saved` is the `choices` of an earlier form's `rules`. */
  constructor(rulesets, saved) {
    const rules = (this.rules = new HouseRules(rulesets, saved));
    const card = (preset) =>
      h(
        "label.preset",
        {},
        h("input", {
          type: "radio",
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
      h("div.presets", { role: "radiogroup", "aria-labelledby": "rules-title" }, cards),
      this.#changes,
      h("details", {}, h("summary", {}, "House rules"), this.#list),
    );
  }

  show(seatCount) {
    const { rules } = this;
    rules.seatCount = seatCount;
    const rows = rules.options.map((option) => this.#row(option));
    refill(this.#list, rows);
    const tag = ({ option, value, applies }) => {
      const text = `${option.title}: ${valueInWords(value)}`;
      return h("span.tag", {}, applies ? text : [h("s", {}, text), " (does not fit this game)"]);
    };
    const onclick = () => {
      rules.reset();
      this.element.dispatchEvent(new Event("change", { bubbles: true }));
    };
    const reset = h("button.quiet", { type: "button", onclick }, "Reset");
    const { changes } = rules;
    refill(this.#changes, changes.length > 0 && ["Your house rules:", changes.map(tag), reset]);
  }

  #row(option) {
    const { name, title, description, choices } = option;
    const lacks = this.rules.lacks(option);
    const meaning = choices?.find(({ value }) => value === this.rules.values[name]).description;
    const hint = [description, meaning, lacks.length && `Needs ${lacks.join(" and ")}.`];
    return h(
      "fieldset.option",
      { disabled: lacks.length > 0, "aria-label": title, "aria-describedby": `hint-${name}` },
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
    const radio = (value) => ({
      type: "radio",
      checked: value === current,
      disabled: !this.rules.allows({ needs }, value),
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
