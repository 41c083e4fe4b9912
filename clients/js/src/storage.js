/**
 * Where the library keeps what must outlive the process. `localStorage` and React Native's
 * `AsyncStorage` both fit.
 * @typedef {object} Storage
 * @property {(name: string) => string | null | undefined | Promise<string | null | undefined>} getItem
 * @property {(name: string, text: string) => unknown} setItem
 * @property {(name: string) => unknown} removeItem
 * @property {() => readonly string[] | Promise<readonly string[]>} [getAllKeys] Web Storage needs none.
 */

const PREFIX = "ludo.";

/** @returns {Storage} */
export function memoryStorage() {
  const items = new Map();
  return {
    getItem: (name) => items.get(name),
    setItem: (name, text) => items.set(name, text),
    removeItem: (name) => items.delete(name),
    getAllKeys: () => [...items.keys()],
  };
}

/** JSON by name. Tabs share a storage with no lock, so things that change apart are stored apart. */
export class Store {
  #storage;

  /** @param {Storage} storage */
  constructor(storage) {
    if (!storage.getItem || !(storage.getAllKeys || "key" in storage)) {
      throw new TypeError("`storage` needs getItem, setItem, removeItem and getAllKeys.");
    }
    this.#storage = storage;
  }

  /** @param {string} name @returns {Promise<any>} */
  async read(name) {
    const text = await this.#storage.getItem(PREFIX + name);
    try {
      return text ? JSON.parse(text) : undefined;
    } catch (cause) {
      throw new SyntaxError(`The stored item ${PREFIX}${name} is damaged. ${cause}`);
    }
  }

  /** The values whose names begin so. @param {string} prefix */
  async readAll(prefix) {
    const names = (await this.#storage.getAllKeys?.()) ?? Object.keys(this.#storage);
    const wanted = names.filter((name) => name.startsWith(PREFIX + prefix));
    const values = await Promise.all(wanted.map((name) => this.read(name.slice(PREFIX.length))));
    return values.filter(Boolean);
  }

  /** @param {string} name @param {unknown} value */
  async write(name, value) {
    await this.#storage.setItem(PREFIX + name, JSON.stringify(value));
  }

  /** @param {string} name */
  async remove(name) {
    await this.#storage.removeItem(PREFIX + name);
  }
}
