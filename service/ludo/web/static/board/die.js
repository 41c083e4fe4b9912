import { refill, svg } from "../ui/dom.js";

// By face: which places of a three by three grid have a pip.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** With no value, a die that has yet to be rolled. */
export function die(value, color) {
  const pip = (place) =>
    svg("circle", { cx: 27 + 23 * (place % 3), cy: 27 + 23 * Math.floor(place / 3), r: 9 });
  return svg(
    `svg.die.${color}`,
    { viewBox: "0 0 100 100", role: "img", "aria-label": `Die: ${value ?? "not rolled"}` },
    svg("rect", { x: 3, y: 3, width: 94, height: 94, rx: 22 }),
    value ? PIPS[value].map(pip) : svg("text", { x: 50, y: 52 }, "?"),
  );
}

export function showDie(holder, value, color, tumbleMs = 0) {
  refill(holder, die(value, color));
  const tumble = { rotate: ["-300deg", "0deg"], scale: [0.5, 1.15, 1] };
  if (tumbleMs) holder.animate(tumble, { duration: tumbleMs, easing: "ease-out" });
}
