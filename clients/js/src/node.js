// What only Node can do. Import it as "ludo-client/node".

import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";

/**
 * A file for each item, which only its owner can read.
 * @param {string} folder
 * @returns {import("./storage.js").Storage}
 */
export function fileStorage(folder) {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const fileOf = (/** @type {string} */ name) => join(folder, encodeURIComponent(name));
  return {
    getItem: (name) => (existsSync(fileOf(name)) ? readFileSync(fileOf(name), "utf8") : undefined),
    setItem(name, text) {
      // A rename cannot be half done when the process is killed.
      const draft = fileOf(`draft.${process.pid}`);
      writeFileSync(draft, text, { mode: 0o600 });
      renameSync(draft, fileOf(name));
    },
    removeItem: (name) => rmSync(fileOf(name), { force: true }),
    getAllKeys: () =>
      readdirSync(folder)
        .filter((name) => name.startsWith("ludo."))
        .map(decodeURIComponent),
  };
}
