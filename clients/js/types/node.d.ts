/**
 * A file for each item, which only its owner can read.
 * @param {string} folder
 * @returns {import("./storage.js").Storage}
 */
export function fileStorage(folder: string): import("./storage.js").Storage;
