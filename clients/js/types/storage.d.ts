/** @returns {Storage} */
export function memoryStorage(): Storage;
/** JSON by name. Tabs share a storage with no lock, so things that change apart are stored apart. */
export class Store {
    /** @param {Storage} storage */
    constructor(storage: Storage);
    /** @param {string} name @returns {Promise<any>} */
    read(name: string): Promise<any>;
    /** The values whose names begin so. @param {string} prefix */
    readAll(prefix: string): Promise<any[]>;
    /** @param {string} name @param {unknown} value */
    write(name: string, value: unknown): Promise<void>;
    /** @param {string} name */
    remove(name: string): Promise<void>;
    #private;
}
/**
 * Where the library keeps what must outlive the process. `localStorage` and React Native's
 * `AsyncStorage` both fit.
 */
export type Storage = {
    getItem: (name: string) => string | null | undefined | Promise<string | null | undefined>;
    setItem: (name: string, text: string) => unknown;
    removeItem: (name: string) => unknown;
    /**
     * Web Storage needs none.
     */
    getAllKeys?: (() => readonly string[] | Promise<readonly string[]>) | undefined;
};
