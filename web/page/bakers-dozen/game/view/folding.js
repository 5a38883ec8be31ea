// Fold away the notices for which the table has no room. A button lays them all over it.

import { byId, setText } from "./dom.js";
import { focusTable } from "./piles.js";

const region = byId("notices");
const button = byId("unfold");
const heights = new WeakMap();

export const isFolded = (node) => node.classList.contains("folded");

function setOpen(isOpen) {
  if (!isOpen && document.activeElement.closest(".folded")) button.focus();
  button.setAttribute("aria-expanded", isOpen);
  region.classList.toggle("open", isOpen);
}

/** Measure the notices. It is not done at each move, since it costs the browser a layout. */
export function measureNotices() {
  region.classList.add("measuring");
  for (const node of region.children)
    heights.set(node, node.offsetHeight + parseFloat(getComputedStyle(node).marginBottom));
  region.classList.remove("measuring");
}

/** Show as many notices as fit in `room` pixels, the topmost first. Return the pixels they take. */
export function foldNotices(room) {
  const folded = [];
  let taken = 0;
  for (const node of [...region.children].reverse()) {
    if (taken + heights.get(node) <= room) taken += heights.get(node);
    else folded.push(node);
  }
  const focused = document.activeElement;
  for (const node of region.children) node.classList.toggle("folded", folded.includes(node));
  button.hidden = !folded.length;
  region.parentNode.classList.toggle("has-folded", folded.length > 0);
  setText(button.lastElementChild, String(folded.length));
  if (!folded.length) setOpen(false);
  if (!folded.length && focused === button) focusTable();
  if (!region.classList.contains("open") && focused.closest(".folded")) button.focus();
  return taken;
}

button.addEventListener("click", () => setOpen(!region.classList.contains("open")));
region.addEventListener("click", ({ target }) => target.closest(".primary") && setOpen(false));
addEventListener("keydown", ({ key }) => key === "Escape" && setOpen(false));
for (const type of ["pointerdown", "focusin"])
  addEventListener(type, ({ target }) => target.closest?.("#notices, #unfold") || setOpen(false));
