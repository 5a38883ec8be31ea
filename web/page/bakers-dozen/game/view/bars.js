// Fit the bars to the window. No style sheet can, since an owner's name and words have any length.

import { byId, element } from "./dom.js";
import { text, timeLeft } from "./words.js";

const LOW_WINDOW_PIXELS = 440;
const WIDEST_COUNTDOWN_MS = (20 * 60 + 48) * 60_000;
const FEED_LINES = ["loading", "fresh", "replaced", "late", "unreachable", "notice.fresh"];

// These are classes of page.css, from the roomiest to the tightest. The first that fits is taken.
const EVERYTHING = "two-lines bare-nav bare-actions";
const WAYS = ["", "two-lines", "two-lines bare-nav", "bare-actions", "two-lines bare-actions"];
const WAYS_IN_A_LOW_WINDOW = ["", "bare-nav", "bare-nav bare-actions"];

const game = byId("game");
const siteName = game.querySelector("h1 span");
const feedBox = byId("feed-box");
let chosen = 0;

const linesOf = (node) =>
  Math.round(node.offsetHeight / parseFloat(getComputedStyle(node).lineHeight));
const overflows = (node) => node.scrollWidth > node.clientWidth;

function doesAllFit() {
  const isStatusWhole = ["title", "progress"].every((id) => linesOf(byId(id)) <= 1);
  const isBrandLow = linesOf(siteName) <= 2 && linesOf(siteName) + linesOf(feedBox) <= 3;
  const boxes = [game, siteName, ...game.querySelectorAll("nav, #actions")];
  return isStatusWhole && isBrandLow && !boxes.some(overflows);
}

/** Take a tighter way if need be. It never loosens, so that the table does not jump to and fro. */
function tighten() {
  const ways = [...(innerHeight > LOW_WINDOW_PIXELS ? WAYS : WAYS_IN_A_LOW_WINDOW), EVERYTHING];
  for (chosen = Math.min(chosen, ways.length - 1); ; chosen++) {
    game.dataset.bars = `${ways[chosen]} trying`;
    if (chosen === ways.length - 1 || doesAllFit()) break;
  }
  game.dataset.bars = ways[chosen];
}

/** Lay an invisible copy of each of the feed's lines under it, so that none resizes the bar. */
function reserveRoomForFeed() {
  for (const name of FEED_LINES) {
    const copy = feedBox.appendChild(element("i", ""));
    copy.dataset.text = text(`feed.${name}`, { time: timeLeft(WIDEST_COUNTDOWN_MS) });
  }
}

export function keepBarsFitted() {
  reserveRoomForFeed();
  tighten();
  addEventListener("resize", () => {
    chosen = 0;
    tighten();
  });
  new MutationObserver(tighten).observe(byId("title"), { childList: true });
  // The score changes at every move, and that is too often to measure it.
  new ResizeObserver(() => requestAnimationFrame(tighten)).observe(byId("status"));
}
