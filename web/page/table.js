// Drawing the cards. Each pile is one button, which outlives redraws and so keeps the focus.

import { FOUNDATION, RANKS, SUITS, height, rankLabel, suitSymbol } from "./rules.js";

const RANK_NAMES = "Ace 2 3 4 5 6 7 8 9 10 Jack Queen King".split(" ");
const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
const spoken = (card) => `${RANK_NAMES[RANKS.indexOf(card[0])]} of ${SUIT_NAMES[card[1]]}`;

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function addPiles(id, count, kind) {
  const piles = Array.from({ length: count }, () => element("button", `pile ${kind}`));
  document.getElementById(id).append(...piles);
  return piles;
}

export const foundationPiles = addPiles("foundations", SUITS.length, "foundation");
export const columnPiles = addPiles("columns", 13, "column");

function cardElement(card) {
  const face = element("span", "DH".includes(card[1]) ? "card red" : "card");
  face.dataset.card = card;
  const symbol = suitSymbol(card[1]);
  face.append(element("span", "corner", rankLabel(card) + symbol), element("span", "pip", symbol));
  return face;
}

export function draw(columns, selected, hint) {
  const [hinted, hintedOnto] = hint ? hint.split(">") : [];
  columnPiles.forEach((pile, index) => {
    const column = columns[index] ?? [];
    const top = column.at(-1) ?? "";
    pile.replaceChildren(...(top ? column.map(cardElement) : [element("span", "slot")]));
    pile.dataset.top = top;
    pile.ariaLabel = `Column ${index + 1}: ${column.map(spoken).reverse().join(", on ") || "empty"}`;
    pile.ariaPressed = String(top === selected);
    pile.classList.toggle("hint-from", top === hinted);
    pile.classList.toggle("hint-to", top === hintedOnto);
  });
  foundationPiles.forEach((pile, index) => {
    const suit = SUITS[index];
    const top = height(columns, suit) ? RANKS[height(columns, suit) - 1] + suit : null;
    pile.replaceChildren(top ? cardElement(top) : element("span", "slot", suitSymbol(suit)));
    pile.ariaLabel = `Foundation of ${SUIT_NAMES[suit]}: ${top ? spoken(top) : "empty"}`;
    pile.classList.toggle("hint-to", hintedOnto === FOUNDATION && hinted[1] === suit);
  });
}
