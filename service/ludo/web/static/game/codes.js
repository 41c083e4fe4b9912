// Join codes as people type, paste and read them. The service decides whether one is right.

import { h } from "../ui/dom.js";

const LENGTH = 8;

const lettersOf = (text) =>
  text
    .normalize("NFKC")
    .replace(/[^\p{L}\p{N}]/gu, "")
    .toUpperCase();

/** The code alone if it is plain to see, and otherwise the text, for the service to search. */
export function tidyCode(text) {
  const letters = lettersOf(/\/join\/([^/?#&\s]+)/i.exec(text)?.[1] ?? text);
  return letters.length === LENGTH ? letters : text.replaceAll("/", " ").trim();
}

export const joinAddress = (code) => `#/join/${encodeURIComponent(code)}`;

export const codeText = (code) =>
  code.length === LENGTH && h("p.code", {}, code.replace(/.{4}/, "$&-"));

/** Takes a code, an invite link, a message with either in it, or a link for watchers. */
export function codeForm() {
  const input = h("input", {
    id: "code",
    required: true,
    pattern: ".*[\\p{L}\\p{N}].*",
    maxlength: 500,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    placeholder: "H7KM-3WXA",
  });
  const onsubmit = (event) => {
    event.preventDefault();
    const watched =
      !/\/join\//i.test(input.value) && /#\/(game|replay|dice)\/\w+(\/\d+)?/.exec(input.value);
    location.assign(watched ? watched[0] : joinAddress(tidyCode(input.value)));
  };
  const field = h("label.field", {}, "Join code", input);
  return h("form.code-form", { onsubmit }, field, h("button", {}, "Join"));
}
