// Works out a record's rolls again from its secret, by the formula of docs/dice.md.

import { hmacSha256, sha256 } from "./sha256.js";

const EVEN_BELOW = 4294967292;

const bytesOf = (hex) => hex.match(/../g).map((pair) => parseInt(pair, 16));

function dieOf(secret, number, salt = "") {
  const mac = new DataView(
    hmacSha256(secret, new TextEncoder().encode(`${number}:${salt}`)).buffer,
  );
  const words = Array.from({ length: 8 }, (_, index) => mac.getUint32(4 * index));
  return (words.find((word) => word < EVEN_BELOW) % 6) + 1;
}

/** Each roll has its `number`, `color` and `die`, and what was `expected` unless a test chose it. */
export function checkDice({ dice, events }) {
  const secret = bytesOf(dice.secret);
  const isScripted = (number) =>
    dice.scripted?.some(({ first, last }) => first <= number && number <= last);
  const rolls = events
    .filter((event) => event.die)
    .map(({ color, die, salt }, index) => {
      const number = index + 1;
      return {
        number,
        color,
        die,
        expected: isScripted(number) ? undefined : dieOf(secret, number, salt),
      };
    });
  return { isSecretRight: String(sha256(secret)) === String(bytesOf(dice.commitment)), rolls };
}
