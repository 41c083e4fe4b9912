// The first choice, of the kind of game, which this device remembers.

import { device } from "../device/storage.js";
import { presetOf, presetTitle } from "../game/rules.js";
import { h } from "../ui/dom.js";

const MODES = ["standard", "quick", "points"];

export const myMode = () => MODES.find((name) => name === device.read("mode")) ?? MODES[0];

export function modeField(rulesets) {
  const description = h("p.hint", {}, presetOf(rulesets, myMode()).description);
  const chip = (name) => {
    const preset = presetOf(rulesets, name);
    const onchange = () => {
      device.write("mode", name);
      description.textContent = preset.description;
    };
    const input = h("input", { type: "radio", name: "mode", checked: name === myMode(), onchange });
    return h("label", {}, input, h("span", {}, presetTitle(preset)));
  };
  const chips = h(
    "div.chips",
    { role: "radiogroup", "aria-label": "Kind of game" },
    MODES.map(chip),
  );
  return h("div.modes", {}, chips, description);
}
