// The status strip shows what the page has to say. Its size is fixed, so no text can move a card.
//
// A *notice* describes a state for as long as it holds, and may have a button. The strip shows the
// most important one. A *message* answers the player's last action, and stands under the notice.
// An *announcement* is for a screen reader, which hears the other two as well.

import { icon } from "./deck.js";
import { byId, element, setText } from "./dom.js";
import { focusTable } from "./piles.js";
import { text } from "./words.js";

const SLOW_MS = 300;
const ANNOUNCEMENTS_KEPT = 6;
const TEXT_SCALES = [1, 0.92, 0.84];
const LAST_RESORT_SCALES = [0.76, 0.68, 0.6];

// The most important comes first.
const PRIORITY = [
  "lost",
  "showMe",
  "opening",
  "reversed",
  "finish",
  "restart",
  "welcome",
  "storage",
  "replaced",
  "streak",
  "newDay",
  "won",
  "feed",
];

const strip = byId("strip");
const notices = new Map();
let shownNotice = null;

/** Speak a sentence. Each gets its own node, so a repeat is spoken and none cuts another off. */
export function announce(words) {
  const region = byId("spoken");
  region.append(element("p", "", words));
  if (region.children.length > ANNOUNCEMENTS_KEPT) region.firstChild.remove();
}

/** Show a message, or with "" remove it. */
export function say(words, kind = "") {
  if (words) announce(words);
  const message = byId("message");
  if (message.textContent === words && message.className === kind) return;
  Object.assign(message, { textContent: words, className: kind });
  fitStrip();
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
 * Set the notice of this name, or remove it with null. All but its `text` is optional:
 *
 *   brief           a shorter text, for a strip that has no room for the whole
 *   picture         a drawing to stand before the text
 *   label, take     the label of its button, and what that does
 *   isDismissible   it can be closed, and stays so until its text or its `subject` changes
 */
export function post(name, notice) {
  const known = notices.get(name);
  if (!known && !notice) return;
  const isSame = ["text", "label", "subject"].every((part) => known?.[part] === notice?.[part]);
  if (isSame) known.take = notice.take;
  else if (notice) notices.set(name, { ...notice, name });
  else notices.delete(name);
  showTopNotice();
}

function showTopNotice() {
  const inOrder = PRIORITY.map((name) => notices.get(name));
  const top = inOrder.find((each) => each && !each.isDismissed) ?? null;
  if (top !== shownNotice) showNotice(top);

  // A player who has tried to open a deal needs the answer, even while a loss has the strip.
  const opening = notices.get("opening");
  if (top?.name !== "lost" || !opening || opening.isDismissed) return;
  opening.isDismissed = true;
  say(opening.text);
}

function showNotice(notice) {
  shownNotice = notice;
  if (strip.contains(document.activeElement)) focusTable();
  strip.dataset.notice = notice?.name ?? "";
  byId("notice-picture").replaceChildren(notice?.picture ?? "");
  byId("notice-buttons").replaceChildren(...(notice ? buttonsOf(notice) : []));
  fitStrip();
  if (!notice || notice.wasAnnounced) return;

  notice.wasAnnounced = true;
  if (strip.dataset.shows === "message") say(""); // a new notice replaces an older message
  const { text: words, label: button } = notice;
  announce(button ? text("notice.withButton", { notice: words, button }) : words);
}

function buttonsOf(notice) {
  const buttons = [];
  if (notice.label)
    buttons.push(element("button", "primary", notice.label, { onclick: () => notice.take() }));
  if (notice.isDismissible) {
    const close = element("button", "close", "", { onclick: () => dismiss(notice) });
    close.append(icon("close"));
    close.setAttribute("aria-label", text("button.dismiss"));
    buttons.push(close);
  }
  return buttons;
}

function dismiss(notice) {
  notice.isDismissed = true;
  showTopNotice();
}

/**
 * Return what the strip might show, from the most to the least. Where a notice and a message do
 * not both fit, the notice stays, unless it is one that can be dismissed.
 */
function possibleContents() {
  if (!shownNotice) return [{ shows: "message", words: "" }];
  const texts = [shownNotice.text, shownNotice.brief].filter(Boolean);
  const alone = texts.map((words) => ({ shows: "notice", words }));
  if (!byId("message").textContent) return alone;
  const both = texts.map((words) => ({ shows: "both", words }));
  return [...both, ...(shownNotice.isDismissible ? [{ shows: "message", words: "" }] : alone)];
}

const isOverflowing = (node) => node.scrollHeight > node.clientHeight;

/** Show as much as fits, as large as it fits. Text that is too long at any size scrolls. */
function fitStrip() {
  const hadFocus = byId("notice-buttons").contains(document.activeElement);
  const contents = possibleContents();
  const tries = [
    ...contents.flatMap((content) => TEXT_SCALES.map((scale) => ({ ...content, scale }))),
    ...LAST_RESORT_SCALES.map((scale) => ({ ...contents.at(-1), scale })),
  ];
  for (const { shows, words, scale } of tries) {
    strip.dataset.shows = shows;
    strip.style.setProperty("--scale", scale);
    setText(byId("notice"), words);
    const isEmpty = !words && !byId("message").textContent; // this spares each move a layout
    if (isEmpty || ![...strip.children].some(isOverflowing)) break;
  }
  if (hadFocus && strip.dataset.shows === "message") focusTable();
}

new ResizeObserver(fitStrip).observe(strip);
