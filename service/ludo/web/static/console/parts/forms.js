// Buttons and forms that do their work once, however often they are pressed, and say why it failed.

import { h, refill } from "../../ui/dom.js";
import { showNotice } from "../../ui/notices.js";
import { signedIn } from "../session.js";
import { explain, Mistake } from "./problems.js";

/** `selector` may add classes, as in `button.danger`. */
export function action(label, work, selector = "button") {
  const onclick = (click) =>
    click.detail < 2 && unlessBusy(button, work, (error) => showNotice(explain(error)));
  const id = `do-${label.toLowerCase().replace(/\W+/g, "-")}`; // by which a redraw keeps the focus
  const button = h(selector, { id, type: "button", onclick }, label);
  return button;
}

/** A control whose `name` is a path in the request, such as `clock/seconds`, gets its errors. */
export function form(verb, submit, ...content) {
  const problem = h("p.problem", { role: "alert" });
  const onclick = (click) => click.detail > 1 && click.preventDefault();
  const button = h("button.primary", { onclick }, verb);
  const controls = () => [...element.querySelectorAll("input, select, textarea")];
  const controlAt = (pointer) =>
    controls().find(({ name }) => name && `${pointer}/`.startsWith(`#/${name}/`));

  function showProblem(error) {
    const labelOf = (pointer) => controlAt(pointer)?.labels[0].querySelector("span").textContent;
    refill(problem, explain(error, labelOf));
    const wrong = (error.errors ?? []).map(({ pointer }) => controlAt(pointer)).filter(Boolean);
    for (const control of wrong) control.ariaInvalid = "true";
    wrong[0]?.focus();
    problem.scrollIntoView({ block: "nearest" });
  }

  function onsubmit(event) {
    event.preventDefault();
    problem.replaceChildren();
    for (const control of controls()) control.ariaInvalid = null;
    unlessBusy(button, submit, showProblem);
  }

  const element = h("form", { onsubmit, autocomplete: "off" }, content, problem, button);
  return element;
}

/** One field, and its button beside it. */
export function lineForm(verb, submit, label, input) {
  const element = form(verb, submit, field(label, input));
  element.classList.add("line");
  return element;
}

/** `find` takes the text, and gives the address of what it names. */
export function findForm(label, find, signal) {
  const input = h("input", { autocapitalize: "off", spellcheck: "false" });
  async function submit() {
    if (!input.value.trim()) throw new Mistake("Type or paste what to look for.");
    // It would go into a URL, and so into the logs of any proxy.
    if (input.value.includes(signedIn().key)) throw new Mistake("That is the app’s key.");
    const href = await find(input.value);
    if (!signal.aborted) location.assign(href);
  }
  return lineForm("Find", submit, label, input);
}

export function field(label, control, hint) {
  return h("label.field", {}, h("span", {}, label), control, hint && h("small", {}, hint));
}

export function checkbox(label, input, hint) {
  return h("label.checkbox", {}, input, h("span", {}, label), hint && h("small", {}, hint));
}

/** `choices` are `[value, label]`. A `chosen` value that is not among them is added. */
export function select(attributes, choices, chosen = "") {
  const all = choices.some(([value]) => value === chosen)
    ? choices
    : [...choices, [chosen, chosen]];
  const option = ([value, label]) => h("option", { value, selected: value === chosen }, label);
  return h("select", attributes, all.map(option));
}

/** The button is not disabled, since that would take the focus from it. */
async function unlessBusy(button, work, onError) {
  if (button.ariaDisabled) return;
  button.ariaDisabled = "true";
  try {
    await work();
  } catch (error) {
    // Once the key is refused the sign-in says so, and a screen that was left has nothing to say.
    if (error.status !== 401 && error.name !== "AbortError") onError(error);
  }
  button.ariaDisabled = null;
}
