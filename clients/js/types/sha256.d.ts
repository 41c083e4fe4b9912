/** @param {number[] | Uint8Array} message */
export function sha256(message: number[] | Uint8Array): Uint8Array<ArrayBuffer>;
/** @param {number[]} key At most a block long. @param {Uint8Array} message */
export function hmacSha256(key: number[], message: Uint8Array): Uint8Array<ArrayBuffer>;
