// What went wrong, in an operator's words.

import { LudoError } from "../../client/index.js";

/** Something that the console refuses by itself. `pointer` names the field, as the service would. */
export class Mistake extends Error {
  constructor(detail, pointer) {
    super(detail);
    this.errors = [{ detail, pointer }];
  }
}

// The service's own `detail` says the rest well enough.
const BY_CODE = {
  unreachable: "The service could not be reached.",
  unavailable: "The service is unavailable at the moment. Try again shortly.",
  game_not_active: "The game is already over.",
};

/** `labelOf` gives the name of the field that a pointer means, if it knows one. */
export function explain(error, labelOf = () => undefined) {
  if (!(error instanceof LudoError || error instanceof Mistake)) {
    reportError(error);
    return "The console has gone wrong. Reload it, and try again.";
  }
  const named = ({ pointer = "", detail }) =>
    [labelOf(pointer) ?? pointer.replace(/^#\/?/, ""), detail]
      .filter(Boolean)
      .join(": ")
      .replace(", with no quotes", ""); // which the console added, and not its user
  if (error.errors.length) return error.errors.map(named).join("\n");
  const doubt = error.isUncertain ? " It may have taken effect, so reload to check." : "";
  return cause(error) + doubt;
}

function cause({ code, message, retryAfter, requestId }) {
  if (code === "internal_error") return `The service failed. Its log has request ${requestId}.`;
  if (code !== "rate_limited") return BY_CODE[code] ?? message;
  const wait = retryAfter ? `${retryAfter} s` : "a moment";
  return `The app has made too many requests. Wait ${wait}, and try again.`;
}
