// The browser's storage, or this tab's memory where that is off or full.

const memory = new Map();

/** Sites under one origin share their games, but each has its own days. */
export const SITE = new URL(".", location.href).pathname;

export const isForgetful = () => memory.size > 0;

export function read(key) {
  try {
    return JSON.parse(memory.get(key) ?? localStorage.getItem(key));
  } catch {
    return null;
  }
}

export function write(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    memory.delete(key);
  } catch {
    memory.set(key, JSON.stringify(value));
  }
}

export function keysUnder(prefix) {
  const keys = new Set(memory.keys());
  try {
    for (const key of Object.keys(localStorage)) keys.add(key);
  } catch {
    // Storage is off.
  }
  return [...keys].filter((key) => key.startsWith(prefix));
}
