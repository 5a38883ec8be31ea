// Find a knot: cards of which none can be the first to move. knots.py has the argument.

import { DECK, rankOf } from "../../rules.js";

/** Return the exposed cards that can never move, when all that are not `bound` may vanish. */
function stuckCards(columns, bound) {
  const left = columns.map((column) => [...column]);
  const hidden = () => left.flatMap((column) => column.slice(0, -1));
  const inPlay = columns.flat();
  const canLeave = (card, unseen) =>
    (!bound.has(card) && card[0] !== "K") ||
    !unseen.some((other) => other[1] === card[1] && rankOf(other) < rankOf(card)) ||
    inPlay.some((parent) => rankOf(parent) === rankOf(card) + 1 && !unseen.includes(parent));
  for (;;) {
    const unseen = hidden();
    const moving = left.filter((column) => column.length > 1 && canLeave(column.at(-1), unseen));
    if (!moving.length)
      return left.filter((column) => column.length > 1).map((column) => column.at(-1));
    for (const column of moving) column.pop();
  }
}

/** Return a knot of which no card can be spared, or no cards if there is no knot. */
export function smallestKnot(columns) {
  if (!stuckCards(columns, new Set(DECK)).length) return [];
  const [upward, downward] = [DECK, [...DECK].reverse()].map((order) => {
    const bound = new Set(DECK);
    for (const card of order) {
      bound.delete(card);
      if (!stuckCards(columns, bound).length) bound.add(card);
    }
    return stuckCards(columns, bound);
  });
  return downward.length < upward.length ? downward : upward;
}
