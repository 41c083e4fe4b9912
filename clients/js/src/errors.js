/** @import { Problem } from "../spec.js" */

/** A call that failed. Branch on `code` and `reason`; `message` is written for programmers. */
export class LudoError extends Error {
  name = "LudoError";
  /** Whether the request may have taken effect all the same. */
  isUncertain = false;

  /**
   * @param {Partial<Problem> & Pick<Problem, "code" | "detail">} problem
   * @param {{ retryAfter?: number, requestId?: string, cause?: unknown }} [facts]
   */
  constructor(problem, { retryAfter, requestId, cause } = {}) {
    const fields = (problem.errors ?? []).map(({ pointer, detail }) => `${pointer}: ${detail}`);
    super(fields.length > 1 ? fields.join(" ") : problem.detail);
    this.code = problem.code;
    this.reason = problem.reason;
    this.status = problem.status;
    /** With `invalid_request`, each thing that is wrong. */
    this.errors = problem.errors ?? [];
    /** With a conflict, the game's version. */
    this.version = problem.version;
    /** The seconds that the service asked you to wait. */
    this.retryAfter = retryAfter;
    this.requestId = requestId;
    this.cause = cause;
  }
}

/** No reply came from the service. Its `code` is `unreachable`. */
export class UnreachableError extends LudoError {
  name = "UnreachableError";

  /** @param {string} detail @param {{ retryAfter?: number, cause?: unknown }} [facts] */
  constructor(detail, facts) {
    super({ code: "unreachable", detail }, facts);
  }
}

export class InvalidRequestError extends LudoError {
  name = "InvalidRequestError";
}

export class UnauthorizedError extends LudoError {
  name = "UnauthorizedError";
}

export class ForbiddenError extends LudoError {
  name = "ForbiddenError";
}

export class NotFoundError extends LudoError {
  name = "NotFoundError";
}

export class ConflictError extends LudoError {
  name = "ConflictError";
}

export class RateLimitError extends LudoError {
  name = "RateLimitError";
}

export class ServiceError extends LudoError {
  name = "ServiceError";
}

/** A webhook's signature, or a game's dice, did not check out. */
export class VerificationError extends Error {
  name = "VerificationError";
}

/** What was asked for cannot happen, since the game is over or its table has been closed. */
export class TableClosedError extends Error {
  name = "TableClosedError";
}

/** @type {Record<number, typeof LudoError | undefined>} */
const BY_STATUS = {
  400: InvalidRequestError,
  401: UnauthorizedError,
  403: ForbiddenError,
  404: NotFoundError,
  409: ConflictError,
  413: InvalidRequestError,
  422: InvalidRequestError,
  429: RateLimitError,
  500: ServiceError,
  503: ServiceError,
};

/** What a reply that is not a success stands for. @param {Response} response */
export async function errorOf(response) {
  const { status, headers } = response;
  const facts = {
    retryAfter: secondsIn(headers.get("Retry-After")),
    requestId: headers.get("X-Request-Id") ?? undefined,
  };
  const Kind = BY_STATUS[status] ?? LudoError;
  if (headers.get("Content-Type")?.includes("problem+json")) {
    return new Kind({ ...(await response.json()), status }, facts);
  }
  const detail = `Something other than Ludo, such as a proxy, answered with status ${status}.`;
  if (status >= 500 || status === 408) return new UnreachableError(detail, facts);
  const code = status === 429 ? "rate_limited" : "unexpected_reply";
  return new Kind({ code, detail, status }, facts);
}

/** A proxy may send a date. @param {string | null} text */
function secondsIn(text) {
  const seconds = /^\d+$/.test(text ?? "")
    ? Number(text)
    : (Date.parse(text ?? "") - Date.now()) / 1000;
  return seconds >= 0 ? Math.ceil(seconds) : undefined;
}

/** @param {unknown} error @param {string[]} codes @returns {error is LudoError} */
export const hasCode = (error, ...codes) =>
  error instanceof LudoError && codes.includes(error.code);

/**
 * For `.catch`: an error with one of these codes gives undefined.
 * @param {string[]} codes
 * @returns {(error: unknown) => undefined}
 */
export function ignoring(...codes) {
  return (error) => {
    if (!hasCode(error, ...codes)) throw error;
  };
}
