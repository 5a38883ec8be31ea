// Work out what the rules alone can say of a position, with no solver.

import {
  FOUNDATION,
  OUR_RULES,
  RANKS,
  SUITS,
  after,
  height,
  isWon,
  rankOf,
  whyIllegal,
} from "../../rules.js";

const exposedCards = (columns) => columns.map((column) => column.at(-1)).filter(Boolean);
const playOf = (card) => `${card}>${FOUNDATION}`;

/** Return the places that a card can go to, the foundation first. */
export function targetsFor(columns, card) {
  const places = [FOUNDATION, ...exposedCards(columns)];
  return places.filter((onto) => !whyIllegal(columns, `${card}>${onto}`, OUR_RULES));
}

/**
 * Return whether sending a card of this rank home can never lose a game.
 *
 * In a column such a card is of use only as a parent, to a card one rank lower. That card needs no
 * parent if it is home; or if it is the last of its column, since moving it uncovers nothing; or if
 * its foundation wants it next, and sending it there is safe in turn.
 */
export function isSafeRank(columns, rank) {
  if (rank === 0) return true;
  const lower = rank - 1;
  return [...SUITS].every((suit) => {
    const cardsHome = height(columns, suit);
    if (cardsHome > lower) return true;
    if (columns.some((column) => column[0] === RANKS[lower] + suit)) return true;
    return cardsHome === lower && isSafeRank(columns, lower);
  });
}

/** Send cards home, lowest first, for as long as one can go that `isAllowed`. */
function playAll(start, isAllowed) {
  const plays = [];
  for (let columns = start; ; columns = after(columns, plays.at(-1))) {
    const [card] = exposedCards(columns)
      .filter((each) => !whyIllegal(columns, playOf(each), OUR_RULES) && isAllowed(columns, each))
      .sort((a, b) => rankOf(a) - rankOf(b));
    if (!card) return { plays, columns };
    plays.push(playOf(card));
  }
}

function blocksItsOwnSuit(column) {
  const isAbove = (card, under) => card[1] === under[1] && rankOf(card) > rankOf(under);
  return column.some((card, depth) => column.slice(0, depth).some((under) => isAbove(card, under)));
}

/** Return the plays that finish the game, or none if it needs any other move. */
export function finishingPlays(start) {
  if (start.some(blocksItsOwnSuit)) return []; // it nearly always does, and this is quick
  const { plays, columns } = playAll(start, () => true);
  return isWon(columns) ? plays : [];
}

/** Return all the plays that are safe, and those that they make safe in turn. */
export function safePlays(start) {
  return playAll(start, (columns, card) => isSafeRank(columns, rankOf(card))).plays;
}
