// Two helpers for the document.

export const byId = (id) => document.getElementById(id);

/** Text is always set as text, whoever wrote it. */
export function element(tag, className, text = "", more = {}) {
  return Object.assign(document.createElement(tag), { className, textContent: text }, more);
}
