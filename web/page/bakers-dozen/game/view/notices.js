// The page speaks in three ways.
//
// A *message* lasts until the next thing happens, and has no button. A *notice* stands for as long
// as it is true, beside all the others, and its button never changes. An *announcement* is for a
// screen reader, which hears the other two as well.

import { icon } from "./deck.js";
import { byId, element, setText } from "./dom.js";
import { isFolded } from "./folding.js";
import { focusTable } from "./piles.js";
import { text } from "./words.js";

const SLOW_MS = 300;
const ANNOUNCEMENTS_KEPT = 6;

// From the foot of the table up. Those that last longest come first, so that the others can come
// and go without moving them. Where there is no room for all, the first are folded away.
const ABOUT_THE_SITE = ["storage", "feed", "replaced", "streak", "welcome"];
const ABOUT_THE_GAME = ["opening", "restart", "reversed", "lost", "finish", "showMe", "won"];
const ORDER = [...ABOUT_THE_SITE, ...ABOUT_THE_GAME];

const standing = new Map();
let makeRoom = () => {};

/** Call `listener` whenever a notice has come or gone, so that it can find room for them. */
export const onNotices = (listener) => (makeRoom = listener);

/** Speak a sentence. Each gets its own node, so a repeat is spoken and none cuts another off. */
export function announce(words) {
  const region = byId("spoken");
  region.append(element("p", "", words));
  if (region.children.length > ANNOUNCEMENTS_KEPT) region.firstChild.remove();
}

export function say(words, kind = "") {
  setText(byId("message"), words);
  byId("message").className = kind;
  if (words) announce(words);
}

/** Wait for something, and say so if it is slow. */
export async function waitFor(promise, words) {
  const timer = setTimeout(() => say(words), SLOW_MS);
  try {
    return await promise;
  } finally {
    clearTimeout(timer);
    if (byId("message").textContent === words) say("");
  }
}

/**
 * Put up the notice of this name, or take it down with null. A notice has `text`, and may have a
 * `picture`, and a button's `label` and what it should `take` on. One that `mayGo` can be dismissed.
 */
export function post(name, notice) {
  const known = standing.get(name);
  if (known && known.text === notice?.text && known.label === notice.label) {
    known.take = notice.take;
    return;
  }
  if (known) takeDown(known.node);
  standing.delete(name);
  if (!notice) return;

  const { text: words, label } = notice;
  const node = noticeNode(name, notice);
  const above = ORDER.slice(ORDER.indexOf(name) + 1).map((other) => standing.get(other)?.node);
  byId("notices").insertBefore(node, above.find((each) => each?.isConnected) ?? null);
  standing.set(name, { ...notice, node });
  makeRoom();

  // News for which the table has no room is a message, unless that would push out a closer matter.
  const message = byId("message");
  if (isFolded(node) && (ABOUT_THE_GAME.includes(name) || !message.textContent))
    Object.assign(message, { textContent: words, className: "" });
  const button = isFolded(node) ? text("bar.notices") : label;
  announce(label ? text("notice.withButton", { notice: words, button }) : words);
}

function noticeNode(name, { picture, text: words, label, mayGo }) {
  const node = element("div", "notice", "", { id: `${name}-notice` });
  picture?.removeAttribute("id");
  node.append(picture ?? "", element("p", "", words));
  if (label)
    node.append(element("button", "primary", label, { onclick: () => standing.get(name).take() }));
  if (mayGo) {
    const dismiss = element("button", "close", "", { onclick: () => takeDown(node) });
    dismiss.append(icon("close"));
    dismiss.setAttribute("aria-label", text("button.dismiss"));
    node.append(dismiss);
  }
  return node;
}

function takeDown(node) {
  if (node.contains(document.activeElement)) focusTable();
  node.remove();
  if (byId("message").textContent === node.querySelector("p").textContent) say("");
  makeRoom();
}
