// Checks that a game's dice follow from the secret that was fixed before its first roll.

/** @import { Record as GameRecord } from "../spec.js" */

import { VerificationError } from "./errors.js";
import { hmacSha256, sha256 } from "./sha256.js";

const EVEN_BELOW = 4294967292;

/** @param {string} hex */
const bytesOf = (hex) => (hex.match(/../g) ?? []).map((pair) => Number.parseInt(pair, 16));

/** @param {unknown} text @returns {text is string} */
export const isHash = (text) => typeof text === "string" && /^[0-9a-f]{64}$/.test(text);

/** @param {string} secret @param {string} commitment */
export const fits = (secret, commitment) =>
  String(sha256(bytesOf(secret))) === String(bytesOf(commitment));

/** Rolls are numbered from 1. @param {string} secret @param {number} number */
export function dieOf(secret, number, salt = "") {
  const message = new TextEncoder().encode(`${number}:${salt}`);
  const mac = new DataView(hmacSha256(bytesOf(secret), message).buffer);
  const words = Array.from({ length: 8 }, (_, index) => mac.getUint32(4 * index));
  return (words.filter((word) => word < EVEN_BELOW)[0] % 6) + 1;
}

/**
 * Gives the number of rolls, or throws a VerificationError.
 * @param {GameRecord} record
 * @param {{ commitment?: string, rolls?: Map<number, number> }} [seen] During play: the commitment,
 *   and each die by its event's `seq`.
 */
export function verifyDice({ dice, events, version }, { commitment, rolls = new Map() } = {}) {
  const hasEnded = events.some(({ type }) => type === "game_finished" || type === "game_aborted");
  need(hasEnded, "The game is not over.");
  const isWhole = events.length === version && events.every(({ seq }, at) => seq === at + 1);
  need(isWhole, "Events are missing from the record.");
  need(!dice.scripted?.length, "Scripted rolls cannot be checked.");
  const { secret } = dice;
  need(isHash(secret) && isHash(dice.commitment), "The secret or the commitment is missing.");
  need(fits(secret, dice.commitment), "The secret does not fit the commitment.");
  need((commitment ?? dice.commitment) === dice.commitment, "The commitment has been changed.");
  const rolled = events.filter(({ type }) => type === "rolled" || type === "rolled_for_start");
  rolled.forEach(({ seq, die, salt }, index) => {
    need(die === dieOf(secret, index + 1, salt), `The die of event ${seq} is not the secret's.`);
  });
  for (const [seq, die] of rolls) {
    need(events[seq - 1]?.die === die, `The die of event ${seq} is not the one that was shown.`);
  }
  return rolled.length;
}

/** @param {unknown} condition @param {string} fault @returns {asserts condition} */
function need(condition, fault) {
  if (!condition) throw new VerificationError(fault);
}
