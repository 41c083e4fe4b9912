import { refill, svg } from "../ui/dom.js";

// By face: which places of a three by three grid have a pip.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** With no value, a die that has yet to be rolled. Its `fate` is `playing`, `played` or `lost`. */
export function die(value, color, fate) {
  const pip = (place) =>
    svg("circle", { cx: 27 + 23 * (place % 3), cy: 27 + 23 * Math.floor(place / 3), r: 9 });
  const label = `Die: ${value ?? "not rolled"}${fate ? `, ${fate}` : ""}`;
  return svg(
    `svg.die.${color}`,
    { viewBox: "0 0 100 100", role: "img", "aria-label": label, "data-fate": fate },
    svg("rect", { x: 3, y: 3, width: 94, height: 94, rx: 22 }),
    value ? PIPS[value].map(pip) : svg("text", { x: 50, y: 52 }, "?"),
    fate === "lost" && svg("path", { d: "M12 88 88 12" }),
  );
}

/** A die by itself shows no fate, since there is no other to tell it from. */
export const diceOf = ({ color, dice }) =>
  dice.map(({ face, fate }) => die(face, color, dice.length > 1 ? fate : undefined));

/** The dice that were just `thrown` tumble. */
export function showHand(holder, hand, tumbleMs = 0) {
  refill(holder, diceOf(hand));
  if (!tumbleMs || !hand.thrown) return;
  const tumble = { rotate: ["-300deg", "0deg"], scale: [0.5, 1.15, 1] };
  for (const element of [...holder.children].slice(-hand.thrown)) {
    element.animate(tumble, { duration: tumbleMs, easing: "ease-out" });
  }
}
