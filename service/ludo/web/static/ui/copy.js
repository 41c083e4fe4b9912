import { h } from "./dom.js";

/** A button that copies an element's text. */
export function copyButton(label, source) {
  const button = h("button", { type: "button", onclick: copy }, label);

  async function copy() {
    getSelection().selectAllChildren(source);
    // Plain http has no clipboard API. If the old way fails too, the text is left selected.
    const copied = await navigator.clipboard?.writeText(source.textContent).then(
      () => true,
      () => false,
    );
    button.textContent = copied || document.execCommand("copy") ? "Copied" : "Selected";
    setTimeout(() => (button.textContent = label), 1500);
  }

  return button;
}

/** An address on this page, with a button to copy it. */
export function linkBox(label, hash) {
  const address = h("span.address", {}, new URL(hash, location.href).href);
  return h(
    "div.link",
    { role: "group", "aria-label": label },
    address,
    copyButton("Copy", address),
  );
}
