import { h } from "./dom.js";

/** Asks before something that cannot be undone, and resolves to whether to go ahead. */
export function confirmed(question, verb, detail) {
  return new Promise((resolve) => {
    const dismiss = () => dialog.close();
    // The second half of a double click that opened the dialog may land on this button.
    const agree = (click) => click.detail < 2 && dialog.close("yes");
    const onclose = () => {
      removeEventListener("hashchange", dismiss);
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
    const dialog = h(
      "dialog.card",
      { onclose, "aria-labelledby": "question" },
      h("h2", { id: "question" }, question),
      detail && h("p.hint", {}, detail),
      h(
        "div.row",
        {},
        h("button", { onclick: dismiss }, "Cancel"),
        h("button.primary", { onclick: agree }, verb),
      ),
    );
    addEventListener("hashchange", dismiss);
    document.body.append(dialog);
    dialog.showModal();
  });
}
