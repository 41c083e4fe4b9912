// JSON that survives a reload. Where the browser refuses storage, it lasts as long as the page.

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
