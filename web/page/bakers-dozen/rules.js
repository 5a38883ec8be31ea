// The rules. A card is text such as "TH"; a move is "5S>6S", or "AD>F" for the foundation.

export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";
export const FOUNDATION = "F";
export const COLUMNS = 13;
export const DECK = [...RANKS].flatMap((rank) => [...SUITS].map((suit) => rank + suit));

export const rankOf = (card) => RANKS.indexOf(card[0]);
export const layoutOf = (columns) => columns.map((column) => column.join(" ")).join("/");
export const isWon = (columns) => columns.every((column) => column.length === 0);
export const columnOf = (columns, card) => columns.findIndex((column) => column.includes(card));

/** How many cards of a suit are home. */
export function height(columns, suit) {
  let left = 0;
  for (const column of columns) for (const card of column) if (card[1] === suit) left += 1;
  return RANKS.length - left;
}

/** Why a move is illegal, or null. `name` spells a card. */
export function objection(columns, move, name = (card) => card) {
  const [card, onto] = move.split(">");
  for (const needed of onto === FOUNDATION ? [card] : [card, onto]) {
    const column = columns[columnOf(columns, needed)];
    if (!column) return `${name(needed)} is already on its foundation`;
    const cover = column[column.indexOf(needed) + 1];
    if (cover) return `${name(needed)} is covered by ${name(cover)}`;
  }
  if (onto === FOUNDATION) {
    const wanted = RANKS[height(columns, card[1])] + card[1];
    return card === wanted ? null : `${name(card)} can't go home before ${name(wanted)}`;
  }
  if (rankOf(onto) === rankOf(card) + 1) return null;
  return `${name(card)} can't go on ${name(onto)}: it needs a card one rank higher`;
}

/** The move must be legal. */
export function after(columns, move) {
  const [card, onto] = move.split(">");
  return columns.map((column) => {
    if (column.at(-1) === card) return column.slice(0, -1);
    return column.at(-1) === onto ? [...column, card] : column;
  });
}

/** A position, then the one after each move. Throws at the first illegal one. */
export function trail(columns, moves) {
  const positions = [columns];
  for (const move of moves) {
    const [number, why] = [positions.length, objection(positions.at(-1), move)];
    if (why)
      throw Object.assign(new Error(`move ${number} (${move}) is illegal: ${why}`), { number });
    positions.push(after(positions.at(-1), move));
  }
  return positions;
}
