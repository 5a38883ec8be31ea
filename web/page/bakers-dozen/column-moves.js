// Translate between our moves and a game's own, which are `{ from, to, card }`.
//
// Our notation fills the first empty column, but a game may fill any. So the moves are played on
// the caller's own columns, and every index that is given back is the caller's.

import { cardText, readCard, readMoves } from "./notation.js";
import {
  COLUMNS,
  EMPTY_COLUMN,
  FOUNDATION,
  after,
  columnOf,
  firstEmptyColumn,
  requireLegal,
} from "./rules.js";

const FOUNDATION_PILE = "foundation";

const isPile = (pile) =>
  pile === FOUNDATION_PILE || (Number.isInteger(pile) && pile >= 0 && pile < COLUMNS);

function inNotation(columns, { from, to, card }) {
  if (!isPile(from) || !isPile(to))
    throw new TypeError(
      `from and to must each be a number from 0 to ${COLUMNS - 1}, or "${FOUNDATION_PILE}"`,
    );
  if (from === to) throw new Error("from and to are the same pile");
  const named = card === undefined || card === null ? null : readCard(cardText(card));
  const onto = to === FOUNDATION_PILE ? FOUNDATION : (columns[to].at(-1) ?? EMPTY_COLUMN);
  if (from === FOUNDATION_PILE) {
    if (!named) throw new TypeError("a move from a foundation needs its card");
    if (columnOf(columns, named) >= 0) throw new Error(`${named} is not on its foundation`);
    return `${named}>${onto}`;
  }
  const top = columns[from].at(-1);
  if (!top) throw new Error(`column ${from} is empty`);
  if (named && named !== top) throw new Error(`column ${from} ends with ${top}, and not ${named}`);
  return `${top}>${onto}`;
}

/** Return the `columns` after a caller's moves, and those as a `line`. Throw at an illegal one. */
export function played({ columns, rules }, moves) {
  const line = [];
  for (const given of readMoves(moves)) {
    const number = line.length + 1;
    try {
      line.push(typeof given === "string" ? given : inNotation(columns, given));
    } catch (error) {
      throw Object.assign(error, { number, message: `move ${number}: ${error.message}` });
    }
    requireLegal(columns, line.at(-1), rules, number);
    columns = after(columns, line.at(-1), given.to);
  }
  return { columns, line };
}

/** Return legal moves as `{ from, to, card }`. */
export function byColumn(columns, line) {
  return line.map((move) => {
    const [card, onto] = move.split(">");
    const from = columnOf(columns, card);
    const to = onto === EMPTY_COLUMN ? firstEmptyColumn(columns) : columnOf(columns, onto);
    columns = after(columns, move);
    return { from: from < 0 ? FOUNDATION_PILE : from, to: to < 0 ? FOUNDATION_PILE : to, card };
  });
}

/** Return a legal move by column. A move to an empty column is given once for each of those. */
export function waysToMake(columns, move) {
  const [way] = byColumn(columns, [move]);
  if (!move.endsWith(EMPTY_COLUMN)) return [way];
  return columns.flatMap((column, to) => (column.length ? [] : { ...way, to }));
}
