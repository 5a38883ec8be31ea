// The faces of the cards.

import { SUITS } from "../../rules.js";
import { element } from "./dom.js";

// U+FE0E asks for the plain symbol, where a phone would draw an emoji.
const suitSymbol = (suit) => "♣♦♥♠"[SUITS.indexOf(suit)] + "\ufe0e";

export const suitMark = (suit) => element("span", "pip", suitSymbol(suit));

export function faceOf(card) {
  const face = element("div", `card suit-${card[1]}`, "", { hidden: true });
  face.dataset.card = card;
  face.append(
    element("span", "index", card[0].replace("T", "10") + suitSymbol(card[1])),
    suitMark(card[1]),
  );
  return face;
}
