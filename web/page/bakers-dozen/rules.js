// Apply the rules. A card is text such as "TH"; a move is "5S>6S", or "AD>F" for the foundation.

export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";
export const FOUNDATION = "F";
export const COLUMNS = 13;
export const DECK = [...RANKS].flatMap((rank) => [...SUITS].map((suit) => rank + suit));

export const rankOf = (card) => RANKS.indexOf(card[0]);
export const layoutOf = (columns) => columns.map((column) => column.join(" ")).join("/");
export const isWon = (columns) => columns.every((column) => column.length === 0);
export const columnOf = (columns, card) => columns.findIndex((column) => column.includes(card));

/** Count the cards of a suit that are home. */
export function height(columns, suit) {
  let left = 0;
  for (const column of columns) for (const card of column) if (card[1] === suit) left += 1;
  return RANKS.length - left;
}

/** Return the card that a suit's foundation takes next, or null when it is full. */
export function wantedCard(columns, suit) {
  const rank = RANKS[height(columns, suit)];
  return rank ? rank + suit : null;
}

/** Return why a card cannot be reached, as `{ reason, card, other }`, or null if it is exposed. */
export function whyNotExposed(columns, card) {
  const column = columns[columnOf(columns, card)];
  if (!column) return { reason: "isHome", card };
  const cover = column[column.indexOf(card) + 1];
  return cover ? { reason: "covered", card, other: cover } : null;
}

/** Return why a move is illegal, as `{ reason, card, other }`, or null if it is legal. */
export function whyIllegal(columns, move) {
  const [card, onto] = move.split(">");
  const unreached = whyNotExposed(columns, card);
  if (unreached) return unreached;
  if (onto === FOUNDATION) {
    const wanted = wantedCard(columns, card[1]);
    return card === wanted ? null : { reason: "tooSoon", card, other: wanted };
  }
  const fits = rankOf(onto) === rankOf(card) + 1;
  return whyNotExposed(columns, onto) ?? (fits ? null : { reason: "wrongRank", card, other: onto });
}

// These are for a programmer. The page has words of its own.
const ERRORS = {
  isHome: ({ card }) => `${card} is already on its foundation`,
  covered: ({ card, other }) => `${card} is covered by ${other}`,
  tooSoon: ({ card, other }) => `${card} can't go home before ${other}`,
  wrongRank: ({ card, other }) => `${card} can't go on ${other}: it needs a card one rank higher`,
};

/** Return the columns after a move, which must be legal. */
export function after(columns, move) {
  const [card, onto] = move.split(">");
  return columns.map((column) => {
    if (column.at(-1) === card) return column.slice(0, -1);
    return column.at(-1) === onto ? [...column, card] : column;
  });
}

/** Return the position before the first move and after each. Throw at an illegal move. */
export function trail(columns, moves) {
  const positions = [columns];
  for (const move of moves) {
    const number = positions.length;
    const why = whyIllegal(positions.at(-1), move);
    if (why) {
      const error = new Error(`move ${number} (${move}) is illegal: ${ERRORS[why.reason](why)}`);
      throw Object.assign(error, { number });
    }
    positions.push(after(positions.at(-1), move));
  }
  return positions;
}
