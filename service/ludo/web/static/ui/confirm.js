import { h } from "./dom.js";

/** Asks before something that cannot be undone, and resolves to whether to go ahead. */
export function confirmed(question, verb) {
  return new Promise((resolve) => {
    const onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
    const dialog = h(
      "dialog.card",
      { onclose, "aria-labelledby": "question" },
      h("h2", { id: "question" }, question),
      h(
        "div.row",
        {},
        h("button", { onclick: () => dialog.close() }, "Keep playing"),
        h("button.primary", { onclick: () => dialog.close("yes") }, verb),
      ),
    );
    document.body.append(dialog);
    dialog.showModal();
  });
}
