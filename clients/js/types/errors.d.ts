/** What a reply that is not a success stands for. @param {Response} response */
export function errorOf(response: Response): Promise<LudoError>;
/**
 * For `.catch`: an error with one of these codes gives undefined.
 * @param {string[]} codes
 * @returns {(error: unknown) => undefined}
 */
export function ignoring(...codes: string[]): (error: unknown) => undefined;
/** @import { Problem } from "../spec.js" */
/** A call that failed. Branch on `code` and `reason`; `message` is written for programmers. */
export class LudoError extends Error {
    /**
     * @param {Partial<Problem> & Pick<Problem, "code" | "detail">} problem
     * @param {{ retryAfter?: number, requestId?: string, cause?: unknown }} [facts]
     */
    constructor(problem: Partial<Problem> & Pick<Problem, "code" | "detail">, { retryAfter, requestId, cause }?: {
        retryAfter?: number;
        requestId?: string;
        cause?: unknown;
    });
    /** Whether the request may have taken effect all the same. */
    isUncertain: boolean;
    code: string;
    reason: "blocked" | (string & {}) | "not_seated" | "banned" | "policy" | "cooling_down" | "search_lapsed" | "search_moved" | "already_linked" | undefined;
    status: number | undefined;
    /** With `invalid_request`, each thing that is wrong. */
    errors: import("../spec.js").FieldError[];
    /** With a conflict, the game's version. */
    version: number | undefined;
    /** The seconds that the service asked you to wait. */
    retryAfter: number | undefined;
    requestId: string | undefined;
    cause: unknown;
}
/** No reply came from the service. Its `code` is `unreachable`. */
export class UnreachableError extends LudoError {
    /** @param {string} detail @param {{ retryAfter?: number, cause?: unknown }} [facts] */
    constructor(detail: string, facts?: {
        retryAfter?: number;
        cause?: unknown;
    });
}
export class InvalidRequestError extends LudoError {
}
export class UnauthorizedError extends LudoError {
}
export class ForbiddenError extends LudoError {
}
export class NotFoundError extends LudoError {
}
export class ConflictError extends LudoError {
}
export class RateLimitError extends LudoError {
}
export class ServiceError extends LudoError {
}
/** A webhook's signature, or a game's dice, did not check out. */
export class VerificationError extends Error {
}
/** What was asked for cannot happen, since the game is over or its table has been closed. */
export class TableClosedError extends Error {
}
export function hasCode(error: unknown, ...codes: string[]): error is LudoError;
import type { Problem } from "../spec.js";
