// The rules. A card is text such as "TH"; a move is "5S>6S", or "AD>F" for the foundation.

export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";
export const FOUNDATION = "F";

export const rankOf = (card) => RANKS.indexOf(card[0]);
export const rankLabel = (card) => card[0].replace("T", "10");
// U+FE0E asks for the plain symbol, where a phone would draw an emoji.
export const suitSymbol = (suit) => "♣♦♥♠"[SUITS.indexOf(suit)] + "\ufe0e";
export const label = (card) => rankLabel(card) + suitSymbol(card[1]);

export function describe(move) {
  const [card, onto] = move.split(">");
  return `${label(card)} ${onto === FOUNDATION ? "to its foundation" : `onto ${label(onto)}`}`;
}

/** How many cards of a suit are home. */
export function height(columns, suit) {
  return RANKS.length - columns.flat().filter((card) => card[1] === suit).length;
}

/** Why a move is illegal, or null. */
export function objection(columns, move) {
  const [card, onto] = move.split(">");
  const isExposed = (name) => columns.some((column) => column.at(-1) === name);
  if (!isExposed(card)) return `${label(card)} is not exposed.`;
  if (onto === FOUNDATION) {
    const wanted = RANKS[height(columns, card[1])] + card[1];
    return card === wanted ? null : `${label(card)} can't go home before ${label(wanted)}.`;
  }
  if (!isExposed(onto)) return `${label(onto)} is not exposed.`;
  if (rankOf(onto) === rankOf(card) + 1) return null;
  return `${label(card)} can't go on ${label(onto)}: it needs a card one rank higher.`;
}

export function after(columns, move) {
  const [card, onto] = move.split(">");
  return columns.map((column) => {
    if (column.at(-1) === card) return column.slice(0, -1);
    return column.at(-1) === onto ? [...column, card] : column;
  });
}
