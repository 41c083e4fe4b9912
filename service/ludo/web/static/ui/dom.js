// Builds elements. A string only ever becomes a text node or an attribute's value.

const SVG = "http://www.w3.org/2000/svg";

/** `h("button.primary", {onclick}, "Roll")`. Attributes and children that are false are skipped. */
export const h = builder((tag) => document.createElement(tag));
export const svg = builder((tag) => document.createElementNS(SVG, tag));

function builder(create) {
  return (selector, attributes = {}, ...children) => {
    const [tag, ...classes] = selector.split(".");
    const element = create(tag);
    element.classList.add(...classes);
    for (const [name, value] of Object.entries(attributes)) {
      if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
      else if (isPresent(value)) element.setAttribute(name, value === true ? "" : value);
    }
    element.append(...children.flat(Infinity).filter(isPresent));
    return element;
  };
}

const isPresent = (value) => value !== false && value !== undefined && value !== null;

/**
 * Replaces the children, unless they would look the same: a click or a selection in progress then
 * survives. Focus moves to the new element with the same id.
 */
export function refill(parent, ...children) {
  const fresh = parent.cloneNode();
  fresh.append(...children.flat(Infinity).filter(isPresent));
  if (fresh.isEqualNode(parent)) return;
  const focused = parent.contains(document.activeElement) && document.activeElement.id;
  parent.replaceChildren(...fresh.childNodes);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** A screen's heading, which takes the focus when the screen is shown. */
export const heading = (text) => h("h1", { tabindex: -1, "data-start": true }, text);

export const capital = (text) => text[0].toUpperCase() + text.slice(1);

/** Shortcuts, until `signal` fires. Keys that are meant for the browser or a field are left alone. */
export function onKey(signal, handle) {
  const listener = (event) => {
    const isTaken = event.ctrlKey || event.metaKey || event.altKey;
    if (!isTaken && !event.target.closest?.("input, select, dialog")) handle(event);
  };
  addEventListener("keydown", listener, { signal });
}
