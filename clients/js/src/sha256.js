// SHA-256 (FIPS 180-4) and its HMAC (RFC 2104). Pages on plain http have no `crypto.subtle`.

const BLOCK = 64;

/** @type {number[]} */
const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);

// The standard's constants are the first 32 bits of these roots' fractions.
const fraction = (/** @type {number} */ root) => ((root % 1) * 2 ** 32) | 0;
const INITIAL = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));

/** @param {number} word @param {number} bits */
const rotated = (word, bits) => (word >>> bits) | (word << (32 - bits));
/** @param {number} word @param {number[]} turns */
const mixed = (word, ...turns) => turns.reduce((sum, bits) => sum ^ rotated(word, bits), 0);

/** @param {number[] | Uint8Array} message */
export function sha256(message) {
  const padded = new Uint8Array(Math.ceil((message.length + 9) / BLOCK) * BLOCK);
  const view = new DataView(padded.buffer);
  padded.set([...message, 0x80]);
  view.setUint32(padded.length - 4, message.length * 8);

  let state = INITIAL;
  for (let at = 0; at < padded.length; at += BLOCK) {
    const words = Array.from({ length: 16 }, (_, index) => view.getInt32(at + 4 * index));
    state = compress(state, words);
  }
  return Uint8Array.from(state.flatMap((word) => [word >>> 24, word >>> 16, word >>> 8, word]));
}

/** @param {number[]} state @param {number[]} words */
function compress(state, words) {
  for (let index = 16; index < 64; index++) {
    const [early, late] = [words[index - 15], words[index - 2]];
    const spread = (mixed(early, 7, 18) ^ (early >>> 3)) + (mixed(late, 17, 19) ^ (late >>> 10));
    words[index] = (words[index - 16] + words[index - 7] + spread) | 0;
  }
  let [a, b, c, d, e, f, g, h] = state;
  words.forEach((word, index) => {
    const first = h + mixed(e, 6, 11, 25) + ((e & f) ^ (~e & g)) + ROUNDS[index] + word;
    const second = mixed(a, 2, 13, 22) + ((a & b) ^ (a & c) ^ (b & c));
    [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  });
  return [a, b, c, d, e, f, g, h].map((word, index) => (word + state[index]) | 0);
}

/** @param {number[]} key At most a block long. @param {Uint8Array} message */
export function hmacSha256(key, message) {
  const pad = (/** @type {number} */ byte) =>
    Array.from({ length: BLOCK }, (_, at) => (key[at] ?? 0) ^ byte);
  return sha256([...pad(0x5c), ...sha256([...pad(0x36), ...message])]);
}
