// The faces of the cards, put together from the drawings in the page. A face is 100 by 140.
//
// Each has a large form and a small one, and cards.css shows the one that suits the card's size.

import { element } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
const UPSIDE_DOWN = "rotate(180 50 70)";

// Where the pips lie on real cards: the heights of those in the two side rows, and in the middle.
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
const turned = (...children) => shape("g", { transform: UPSIDE_DOWN }, ...children);
const pip = (suit, x, y, size) => drawing(`suit-${suit}`, `translate(${x} ${y}) scale(${size})`);
const canvas = (...children) => shape("svg", { viewBox: "0 0 100 140" }, ...children);
const isCourt = (rank) => "JQK".includes(rank);

/** Rank and suit lie side by side, so that a thin strip of a covered card shows both. */
function indexOf([rank, suit]) {
  return [
    group("rank", drawing(`rank-${rank}`, "translate(6.5 5.5) scale(.95)")),
    group("suit", pip(suit, 86.5, 14.5, 0.85)),
  ];
}

function largePicture([rank, suit]) {
  if (rank === "A")
    return [shape("circle", { class: "ring", cx: 50, cy: 70, r: 35 }), pip(suit, 50, 70, 2.4)];
  if (isCourt(rank)) {
    const half = () => drawing(`court-${rank}`, "translate(50 0)");
    return [half(), turned(half())];
  }
  const { sides, middle } = PIPS[rank];
  const size = sides.length === 4 ? 0.88 : 1.04;
  const places = [
    ...sides.flatMap((y) => [
      [28, y],
      [72, y],
    ]),
    ...middle.map((y) => [50, y]),
  ];
  return places.map(([x, y]) => pip(suit, x, y, y > 70 ? -size : size));
}

function smallPicture([rank, suit]) {
  return isCourt(rank)
    ? drawing(`court-${rank}`, "translate(50 52) scale(1.2)")
    : pip(suit, 50, 92, 3.1);
}

export function faceOf(card) {
  const face = element("div", `card suit-${card[1]}`, "", { hidden: true });
  const large = group("large", ...largePicture(card), turned(...indexOf(card)));
  face.dataset.card = card;
  face.append(canvas(large, group("small", smallPicture(card)), group("index", ...indexOf(card))));
  return face;
}

/** What an empty foundation shows. */
export const suitMark = (suit) => canvas(pip(suit, 50, 70, 2.3));

export function icon(name) {
  return shape(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    drawing(`icon-${name}`),
  );
}
