// Put the faces of the cards together from the drawings in the page. A face is 100 by 140.
//
// Each has a large form and a small one, and cards.css shows the one that suits the card's size.

import { byId, element } from "./dom.js";
import { text } from "./words.js";

const SVG = "http://www.w3.org/2000/svg";
const LETTER_FONT = "700 26px system-ui, sans-serif"; // as in cards.css
const WIDEST_RANK = 32; // on a small card, whose index is enlarged, the suit begins there

// The pips lie at these heights on real cards: first those in the two side rows, then the middle.
const PIPS = {
  2: { sides: [], middle: [36, 104] },
  3: { sides: [], middle: [36, 70, 104] },
  4: { sides: [40, 100], middle: [] },
  5: { sides: [40, 100], middle: [70] },
  6: { sides: [40, 70, 100], middle: [] },
  7: { sides: [40, 70, 100], middle: [55] },
  8: { sides: [40, 70, 100], middle: [55, 85] },
  9: { sides: [39, 59.7, 80.3, 101], middle: [70] },
  T: { sides: [39, 59.7, 80.3, 101], middle: [49.3, 90.7] },
};

function shape(tag, attributes, ...children) {
  const node = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const drawing = (name, transform = "") => shape("use", { href: `#${name}`, transform });
const group = (className, ...children) => shape("g", { class: className }, ...children);
const canvas = (...children) => shape("svg", { viewBox: "0 0 100 140" }, ...children);
const isCourt = (rank) => "JQK".includes(rank);

/**
 * Draw a suit or a rank at a point. A negative size turns it upside down. Its points are moved
 * here, since a browser pays for every transform on the table at every move.
 */
function placed(name, className, x, y, size) {
  const moved = (_, across, down) =>
    `${(x + size * across).toFixed(1)},${(y + size * down).toFixed(1)}`;
  const outline = byId(name)
    .getAttribute("d")
    .replace(/(-?[\d.]+),(-?[\d.]+)/g, moved);
  return shape("path", { class: className, d: outline });
}

const pip = (suit, x, y, size) => placed(`suit-${suit}`, "pip", x, y, size);

/** Draw a language's letter for a rank, or set it in type if we have no drawing of it. */
function rankMark(rank, x, y, way) {
  const letter = "AJQK".includes(rank) ? text(`index.${rank}`) : rank.replace("T", "10");
  if (byId(`rank-${letter}`)) return placed(`rank-${letter}`, "rank", x, y, way * 0.95);
  const turned = way < 0 ? { transform: `rotate(180 ${x} ${y})` } : {};
  const place = { x: x - 2, y: y + 19, ...turned };
  return shape("text", { class: "letter", ...place, ...squeezed(letter) }, letter);
}

/** Return the attributes that narrow a rank's letters, if they would reach the suit. */
function squeezed(letter) {
  const context = element("canvas", "").getContext("2d");
  context.font = LETTER_FONT;
  if (context.measureText(letter).width <= WIDEST_RANK) return {};
  return { textLength: WIDEST_RANK, lengthAdjust: "spacingAndGlyphs" };
}

/** Draw rank and suit side by side, so that a thin strip of a covered card shows both. */
function indexOf([rank, suit], way = 1) {
  return [
    rankMark(rank, 50 - way * 43.5, 70 - way * 64.5, way),
    placed(`suit-${suit}`, "suit", 50 + way * 36.5, 70 - way * 55.5, way * 0.85),
  ];
}

function largePicture([rank, suit]) {
  if (rank === "A")
    return [shape("circle", { class: "ring", cx: 50, cy: 70, r: 35 }), pip(suit, 50, 70, 2.4)];
  if (isCourt(rank)) {
    const half = (transform) => drawing(`court-${rank}`, transform);
    return [half("translate(50 0)"), half("translate(50 140) scale(-1)")];
  }
  const { sides, middle } = PIPS[rank];
  const size = sides.length === 4 ? 0.88 : 1.04;
  const row = (x, heights) => heights.map((y) => pip(suit, x, y, y > 70 ? -size : size));
  return [...row(28, sides), ...row(50, middle), ...row(72, sides)];
}

function smallPicture([rank, suit]) {
  if (isCourt(rank)) return drawing(`court-${rank}`, "translate(50 52) scale(1.2)");
  return pip(suit, 50, 92, 3.1);
}

export function faceOf(card) {
  const face = element("div", "card", "", { hidden: true });
  const large = group("large", ...largePicture(card), ...indexOf(card, -1));
  face.dataset.card = card;
  face.append(canvas(large, group("small", smallPicture(card)), group("index", ...indexOf(card))));
  return face;
}

/** Draw the suit that an empty foundation shows. */
export const suitMark = (suit) => canvas(pip(suit, 50, 70, 2.3));

export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return shape("svg", attributes, drawing(`icon-${name}`));
}
