// The rules' part of the form. It knows no option by name: all come from GET /v1/rulesets.

import { capital, h, refill } from "../ui/dom.js";

export class RulesForm {
  #list = h("div.options");
  #seatCount;

  constructor({ presets, options }) {
    this.options = options;
    this.#choose(presets[0]);
    const card = (preset) =>
      h(
        "label.preset",
        {},
        h("input", {
          type: "radio",
          name: "preset",
          checked: preset === this.preset,
          onchange: () => this.#choose(preset),
        }),
        h("strong", {}, preset.title),
        h("span.hint", {}, preset.description),
      );
    this.element = h(
      "section.card.rules",
      {},
      h("h2", { id: "rules-title" }, "Rules"),
      h("div.presets", { role: "radiogroup", "aria-labelledby": "rules-title" }, presets.map(card)),
      h("details", {}, h("summary", {}, "House rules"), this.#list),
    );
  }

  /** The preset, and what differs from it. */
  request() {
    const differs = ([name, value]) => String(value) !== String(this.preset.rules[name]);
    const changes = Object.entries(this.values).filter(differs);
    return { preset: this.preset.name, ...Object.fromEntries(changes) };
  }

  setSeatCount(count) {
    if (count === this.#seatCount) return;
    this.#seatCount = count;
    this.#update();
  }

  #choose(preset) {
    this.preset = preset;
    this.values = { ...preset.rules };
    this.#update();
  }

  #set(name, value) {
    // An option that stood at its limit stays at it.
    for (const { name: bounded, needs } of this.options) {
      const isAtLimit = needs?.at_most === name && this.values[bounded] === this.values[name];
      if (isAtLimit) this.values[bounded] = value;
    }
    this.values[name] = value;
    this.#update();
  }

  #update() {
    const { values } = this;
    for (const option of this.options) {
      const { name, needs, choices } = option;
      if (this.#lacks(option).length) values[name] = choices?.[0].value ?? false;
      if (needs?.at_most) values[name] = Math.min(values[name], values[needs.at_most]);
      values[name] = this.#allows(option, values[name]) ? values[name] : 1;
    }
    refill(
      this.#list,
      this.options.map((option) => this.#row(option)),
    );
  }

  #allows({ needs = {} }, value) {
    const unmet = Object.entries(needs.above_one ?? {}).some(([n, v]) => this.values[n] !== v);
    return !(value > this.values[needs.at_most] || (value > 1 && unmet));
  }

  /** In words, what the option needs and does not have. */
  #lacks({ needs = {} }) {
    const titleOf = (name) => this.options.find((option) => option.name === name).title;
    const lacks = Object.entries(needs.rules ?? {})
      .filter(([name, value]) => this.values[name] !== value)
      .map(([name, value]) => `“${titleOf(name)}” ${{ true: "on", false: "off" }[value] ?? value}`);
    const count = needs.seat_count;
    return count && count !== this.#seatCount ? [...lacks, `${count} seats`] : lacks;
  }

  #row(option) {
    const { name, title, description, choices } = option;
    const lacks = this.#lacks(option);
    const meaning = choices?.find(({ value }) => value === this.values[name]).description;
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
    const current = this.values[name];
    const set = (value) => this.#set(name, value);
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
      disabled: !this.#allows({ needs }, value),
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
