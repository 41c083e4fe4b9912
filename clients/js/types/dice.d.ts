/** Rolls are numbered from 1. @param {string} secret @param {number} number */
export function dieOf(secret: string, number: number, salt?: string): number;
/**
 * Gives the number of rolls, or throws a VerificationError.
 * @param {GameRecord} record
 * @param {{ commitment?: string, rolls?: Map<number, number> }} [seen] During play: the commitment,
 *   and each die by its event's `seq`.
 */
export function verifyDice({ dice, events, version }: GameRecord, { commitment, rolls }?: {
    commitment?: string;
    rolls?: Map<number, number>;
}): number;
export function isHash(text: unknown): text is string;
export function fits(secret: string, commitment: string): boolean;
import type { Record as GameRecord } from "../spec.js";
