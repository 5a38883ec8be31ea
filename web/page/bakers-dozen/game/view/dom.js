// Helpers for the document.

export const byId = (id) => document.getElementById(id);

/** Text is always set as text, whoever wrote it. */
export function element(tag, className, text = "", more = {}) {
  return Object.assign(document.createElement(tag), { className, textContent: text }, more);
}

/** Text that has not changed is left alone, which spares the browser a layout. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Put a sentence in a live region. It gets a new node, so that it is spoken even if repeated. */
export const tell = (region, text) => region.replaceChildren(element("p", "", text));

export const isDialogOpen = () => Boolean(document.querySelector("dialog[open]"));
export const isMotionReduced = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export const frameDrawn = () =>
  new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

/** For what never glides. A transform would cost the browser something at every move. */
export function putAt(node, { x, y }) {
  Object.assign(node.style, { left: `${x}px`, top: `${y}px` });
}
