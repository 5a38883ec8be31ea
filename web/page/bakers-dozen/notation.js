// Read a caller's layouts and moves. Nothing unsound gets past here to the kernel.

import { dealt } from "./dealers.js";
import { COLUMNS, DECK, FOUNDATION, SUITS, layoutOf } from "./rules.js";

const MAX_CHARACTERS = 1_000_000;
const CARDS = new Set(DECK);
const oneRankBelow = (card) => DECK[DECK.indexOf(card) - SUITS.length];
const words = (text) => text.split(/[\s,]+/).filter(Boolean);
const quoted = (text) => JSON.stringify(text.slice(0, 40));

function checkedText(name, text) {
  if (typeof text !== "string") throw new TypeError(`${name}: expected text or a list`);
  if (text.length > MAX_CHARACTERS)
    throw new RangeError(`${name}: over ${MAX_CHARACTERS} characters`);
  return text;
}

function readCard(word) {
  const card = word.toUpperCase().replace("10", "T");
  if (!CARDS.has(card)) throw new Error(`${quoted(word)} is not a card such as AS or 10H`);
  return card;
}

function cardError(card, reason) {
  return Object.assign(new Error(`${card} is ${reason}`), { card, reason });
}

/** Read a dealer's id, a layout, or columns. Absent cards must be each suit's lowest. */
export function readPosition(given) {
  const isColumns = Array.isArray(given) && given.every(Array.isArray);
  const text = checkedText("layout", isColumns ? layoutOf(given) : given);
  if (text.includes(":")) return dealt(text);
  if (!text.trim()) throw new Error("layout: there are no cards");
  const columns = text.split("/").map((column) => words(column).map(readCard));
  if (columns.length > COLUMNS) throw new Error(`a 14th column, but the game has ${COLUMNS}`);
  const cards = columns.flat();
  const repeated = cards.find((card, place) => cards.indexOf(card) < place);
  if (repeated) throw cardError(repeated, "repeated");
  const missing = DECK.find((card) => !cards.includes(card) && cards.includes(oneRankBelow(card)));
  if (missing) throw cardError(missing, "missing");
  while (columns.length < COLUMNS) columns.push([]);
  return { id: "layout", columns };
}

export function readMoves(given) {
  return words(checkedText("moves", Array.isArray(given) ? given.join(" ") : given)).map((word) => {
    const [card, onto, more] = word.toUpperCase().split(">");
    if (!onto || more !== undefined) throw new Error(`${quoted(word)} is not a move such as 5S>6S`);
    return `${readCard(card)}>${onto === FOUNDATION ? onto : readCard(onto)}`;
  });
}
