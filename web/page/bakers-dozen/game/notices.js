// The one line in which the page speaks, and what it tells a screen reader besides.

import { byId } from "./dom.js";
import { piles } from "./table.js";

const SLOW_MS = 300;

let passing = null;
const standing = { lost: null, newDay: null };

/** A notice is `{ text, kind, offer }`. An offer is a button's `{ label, take }`. */
function render() {
  const { text = "", kind = "", offer } = passing ?? standing.lost ?? standing.newDay ?? {};
  const button = byId("offer");
  if (byId("message").textContent !== text) byId("message").textContent = text;
  byId("notice").className = kind;
  if (offer?.label !== button.textContent && document.activeElement === button) piles[0].focus();
  button.hidden = !offer;
  button.textContent = offer?.label ?? "";
  button.onclick = offer?.take;
}

/** Until the next thing happens. */
export function say(text, kind = "", offer = null) {
  passing = text ? { text, kind, offer } : null;
  render();
}

/** For as long as it is true, whenever there is nothing else to say. */
export function post(name, notice) {
  if (notice?.kind === "lost" && !standing.lost) passing = null; // such news cannot wait
  standing[name] = notice;
  render();
}

export const announce = (text) => (byId("spoken").textContent = text);

/** Wait for something, and say so if it is slow. */
export async function waitFor(promise, text) {
  const timer = setTimeout(() => say(text), SLOW_MS);
  try {
    return await promise;
  } finally {
    clearTimeout(timer);
    if (passing?.text === text) say("");
  }
}
