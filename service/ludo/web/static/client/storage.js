// JSON that survives a reload. Where the browser refuses storage, it lasts as long as the page.
// Tabs share `device` with no lock, so things that change apart are stored under separate names.

function shelf(area) {
  const unsaved = new Map();
  return {
    read(name) {
      try {
        return unsaved.has(name) ? unsaved.get(name) : JSON.parse(window[area][`ludo.${name}`]);
      } catch {
        return undefined;
      }
    },
    /** The values whose names begin so. */
    readAll(prefix) {
      const names = new Set(unsaved.keys());
      try {
        for (const key of Object.keys(window[area])) names.add(key.replace(/^ludo\./, ""));
      } catch {
        // There are only the unsaved ones.
      }
      const wanted = [...names].filter((name) => name.startsWith(prefix));
      return wanted.map((name) => this.read(name)).filter(Boolean);
    },
    write(name, value) {
      try {
        if (value === undefined) window[area].removeItem(`ludo.${name}`);
        else window[area].setItem(`ludo.${name}`, JSON.stringify(value));
        unsaved.delete(name);
      } catch {
        unsaved.set(name, value);
      }
    },
  };
}

export const device = shelf("localStorage");
export const tab = shelf("sessionStorage");
