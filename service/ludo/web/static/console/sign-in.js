// Asks for the app's key.

import { h, heading } from "../ui/dom.js";
import { field, form } from "./parts/forms.js";
import { Mistake } from "./parts/problems.js";
import { signIn, whySignedOut } from "./session.js";

const UNKNOWN =
  "The service does not know this key. It may be incomplete, revoked or replaced.";

// What gets pasted by mistake, by its prefix. None of these is sent anywhere.
const NOT_KEYS = new Map([
  ["app", "an app’s public id"],
  ["player", "a player’s id"],
  ["ptok", "a player token"],
  ["seat", "a seat token"],
  ["host", "a host token"],
  ["whsec", "a webhook’s secret"],
]);

export async function signInScreen() {
  // Not a password field, which the browser would offer to keep.
  const input = h("input.secret", { id: "key", autocapitalize: "off", spellcheck: "false" });
  const submit = () =>
    signIn(keyIn(input.value)).catch((error) => {
      throw error.status === 401 ? new Mistake(UNKNOWN) : error;
    });
  return h(
    "section.card.sign-in",
    { "data-title": "Sign in" },
    h("img", { src: "static/icon.svg", alt: "", width: 48, height: 48 }),
    heading("Ludo console"),
    whySignedOut && h("p.problem", { role: "alert" }, whySignedOut),
    form("Sign in", submit, field("App key", input)),
    h("p.hint", {}, "The key is kept for this tab alone, until you sign out or close it. ", [
      "The service’s operator makes one with ",
      h("code", {}, "ludo apps create"),
      ".",
    ]),
  );
}

function keyIn(pasted) {
  const text = pasted.replace(/^.*bearer\s/is, "").replace(/[\s"'`“”‘’\p{Cf}]/gu, "");
  if (/^key_[!-~]+$/.test(text)) return text;
  if (!text) throw new Mistake("Paste your app’s key.");
  if (text.startsWith("key_")) throw new Mistake("This has characters that no key has.");
  const kind = NOT_KEYS.get(text.split("_")[0]);
  throw new Mistake(`That is ${kind ? `${kind}, ` : ""}not an app key. A key begins with “key_”.`);
}
