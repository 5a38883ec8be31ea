// Use the browser's storage. What it will not take is held in this tab's memory, and tried again.

const unsaved = new Map();
let tellOfTrouble = () => {};

/** Sites under one origin share their games, but each has its own days. */
export const SITE = new URL(".", location.href).pathname;

export const isAnythingUnsaved = () => unsaved.size > 0;

/** Tell `listener` whether anything is unsaved, now and after every write. */
export function watchStorage(listener) {
  tellOfTrouble = listener;
  listener(isAnythingUnsaved());
}

export function read(key) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(key));
  } catch {
    return null;
  }
}

export function write(key, value) {
  const text = JSON.stringify(value);
  if (store(key, text)) {
    // There may be room again for what was held back.
    for (const [waiting, content] of unsaved) if (!store(waiting, content)) break;
  }
  tellOfTrouble(isAnythingUnsaved());
}

export function remove(key) {
  unsaved.delete(key);
  try {
    localStorage.removeItem(key);
  } catch {
    // Storage is off.
  }
}

function store(key, text) {
  try {
    localStorage.setItem(key, text);
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, text);
    return false;
  }
}

export function keysUnder(prefix) {
  const keys = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) keys.add(key);
  } catch {
    // Storage is off.
  }
  return [...keys].filter((key) => key.startsWith(prefix));
}
