// Tell whether the lines of a board are its columns or its rows. In doubt, refuse the board.

import { COLUMNS, rankOf } from "../../rules.js";
import { columnsOf, gridOf, isFullWidth, isPadded, showsAGap } from "./grid.js";
import { BadBoard } from "./words.js";

const DEALT_DEPTH = 4;
const WIDE = 7; // a first row of so many cards spans most of the table

const isParent = (under, card) => rankOf(under) === rankOf(card) + 1;

function mayLie(card, under, depth) {
  if (card[0] === "K" && under[0] !== "K") return false;
  return depth < DEALT_DEPTH || isParent(under, card);
}

/** Return whether each column is the rest of a dealt one, under cards that were put on it. */
function couldBePlayed(columns) {
  const isSound = (column) =>
    column.every((card, depth) => !depth || mayLie(card, column[depth - 1], depth));
  return columns.length <= COLUMNS && columns.every(isSound);
}

export const turnedRound = (columns) => columns.map((column) => [...column].reverse());

/** Return whether the columns make sense only when each is read from its other end. */
export const looksReversed = (columns) =>
  !couldBePlayed(columns) && couldBePlayed(turnedRound(columns));

/** Return the lines that would be columns. Blank ones count only if that makes exactly 13. */
export const columnLines = (lines) =>
  lines.length === COLUMNS ? lines : lines.filter((line) => !line.isBlank);

/** Return the columns if the lines are rows, and null if they are themselves the columns. */
export function columnsAcross(lines, givenMark) {
  if (givenMark === "columns") return null;
  const rows = lines.map(({ cards }) => cards).filter((cards) => cards.length);
  const texts = lines.filter((line) => !line.isBlank).map(({ text }) => text);
  const grid = gridOf(texts, givenMark === "printed");
  const isInPlace = givenMark === "printed" || showsAGap(grid) || isPadded(grid);
  const shown = columnsOf(grid);
  const readings = isInPlace
    ? [shown].filter((each) => each && couldBePlayed(each))
    : stacked(rows);

  const mark = givenMark ?? impliedMark(lines, grid, readings);
  if (mark === "columns") return null;
  if (!mark) throw new BadBoard("ambiguous");
  if (isInPlace && !shown) throw new BadBoard("misplaced");
  if (!isInPlace && readings.length !== 1) throw new BadBoard("shortRow");
  return isInPlace ? shown : readings[0];
}

/** Return the mark that unmarked lines imply, or null. `readings` are those that play allows. */
function impliedMark(lines, grid, readings) {
  const columns = columnLines(lines).map(({ cards }) => cards);
  const columnsStand = couldBePlayed(columns);
  const rowsStand = readings.length > 0;
  const areThirteen = columns.length === COLUMNS;
  const wideLines = columns.filter((column) => column.length >= WIDE).length;
  const filled = [...lines.keys()].filter((place) => lines[place].cards.length);
  const isBrokenUp = filled.at(-1) - filled[0] >= filled.length; // no row is empty
  const isOneCard = columns.flat().length === 1;
  const isPicture = showsAGap(grid) || isFullWidth(grid);

  const table = [
    [isPicture && !columnsStand, "rows"],
    [isPicture && rowsStand && (showsAGap(grid) || !areThirteen), "rows"],
    [areThirteen && !rowsStand, "columns"],
    [isPicture, null],
    [columnsStand && (areThirteen || !rowsStand), "columns"],
    [!wideLines && (isBrokenUp || isOneCard), "columns"],
    [columnsStand, null],
    [!rowsStand && wideLines < 2, "columns"],
    [hasRunsOnlyAlong(columns, readings), "columns"],
    [rowsStand && wideLines > 0, "rows"],
  ];
  return table.find(([holds]) => holds)?.[1];
}

/** Return whether most cards follow a parent in their line, and none lies on one as a row. */
function hasRunsOnlyAlong(lines, readings) {
  const onParent = (columns) =>
    columns.flatMap((column) => column.slice(1).map((card, at) => isParent(column[at], card)));
  const along = onParent(lines);
  const isBuilt =
    along.length >= 2 * DEALT_DEPTH && 2 * along.filter(Boolean).length > along.length;
  return isBuilt && !readings.flatMap(onParent).includes(true);
}

/** Refuse rows that were written into a form that can only hold columns. */
export function refuseRowsAsColumns(columns) {
  const isSuspect = columns.length < COLUMNS && columns[0]?.length >= WIDE;
  if (isSuspect && !couldBePlayed(columns) && stacked(columns).length)
    throw new BadBoard("rowsAsColumns");
}

/** Return up to two ways to stack rows that show no gaps. Each card lies on one above, in order. */
function stacked(rows) {
  if (rows[0].length > COLUMNS) return [];
  let ways = [rows[0].map((card) => [card])];
  for (let depth = 1; depth < rows.length; depth++) {
    const [above, row] = [rows[depth - 1], rows[depth]];
    const seatings = ways.length ? seatingsOf(above, row, depth).slice(0, 2) : [];
    const withRow = (columns, seats) =>
      columns.map((column) => {
        const card = row[seats.indexOf(column.at(-1))];
        return card ? [...column, card] : column;
      });
    ways = ways.flatMap((columns) => seatings.map((seats) => withRow(columns, seats))).slice(0, 2);
  }
  return ways;
}

/** Return each list of the cards above on which a row's cards may lie. */
function seatingsOf(above, [card, ...rest], depth) {
  if (!card) return [[]];
  return above.flatMap((under, place) => {
    if (!mayLie(card, under, depth)) return [];
    return seatingsOf(above.slice(place + 1), rest, depth).map((seats) => [under, ...seats]);
  });
}
