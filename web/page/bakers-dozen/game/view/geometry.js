// Place the piles so that the whole table fits any screen. Sizes are in card widths, unless
// their names say pixels.

import { COLUMNS, SUITS, columnOf, rankOf } from "../../rules.js";

const CARD_HEIGHT = 1.4;
const PITCH = 1.11; // from one column to the next
const WIDEST_PIXELS = 150;
const MARGIN_PIXELS = 6; // for outlines
const NUMBER_PIXELS = 14; // the strip for a column's number
const TRAY_PADDING = 0.1; // around the foundations
const EASY_PEEK = 0.46; // how much of a covered card shows
const WIDEST_PEEK = 0.6;
const TIGHT_PEEK = 0.3;
const LEAST_FAN = 0.75; // the least room for all the covered cards of a column
const LEGIBLE_PEEK_PIXELS = 10;
const LEGIBLE_SHARE = 0.55; // of an index, on cards too small to show that many pixels
const SHRINKINGS = [1, 0.94, 0.88, 0.82, 0.76, 0.7]; // of the cards, for a very long column
const INDEX_HEIGHT = 0.28; // at its plain size
const SMALL_CARD_PIXELS = 72;
const LARGE_INDEX = 1.6; // on a small card, against the plain size

const TRAY_HEIGHT = CARD_HEIGHT + 2 * TRAY_PADDING;
const SIDE_TRAY_WIDTH = PITCH + 1 + 3 * TRAY_PADDING;

// `depth` is the least room for a row of columns. `liking` tips the choice towards one row, unless
// two give much larger cards.
const ARRANGEMENTS = [
  { rows: 1, isTrayAbove: true, depth: 3.8, liking: 1 },
  { rows: 1, isTrayAbove: false, depth: 3.6, liking: 1 },
  { rows: 2, isTrayAbove: true, depth: 2.9, liking: 0.88 },
];

function cardWidthIn({ rows, isTrayAbove, depth }, table) {
  const across = Math.ceil(COLUMNS / rows) * PITCH + (isTrayAbove ? 0 : SIDE_TRAY_WIDTH);
  const down = rows * depth + (isTrayAbove ? TRAY_HEIGHT : 0);
  const room = table.height - 2 * MARGIN_PIXELS - rows * NUMBER_PIXELS;
  return Math.floor(Math.min(table.width / across, room / down, WIDEST_PIXELS));
}

/**
 * Return the pixels of a card, the tray and each pile. The table has a `width` and a `height`.
 * The cards shrink only for a column so long that its indexes could not be read.
 */
export function geometry(table, columns) {
  const merit = (each) => each.liking * cardWidthIn(each, table);
  const [arrangement] = [...ARRANGEMENTS].sort((a, b) => merit(b) - merit(a));
  const width = cardWidthIn(arrangement, table);
  const usual = { ...arrangement, width };
  const tighter = SHRINKINGS.map((share) => ({
    ...arrangement,
    width: Math.floor(width * share),
    isTight: true,
  }));
  const usualIndex = indexPixels(sizesOf(usual, table, columns));
  const least = Math.min(LEGIBLE_PEEK_PIXELS, usualIndex * LEGIBLE_SHARE);
  function isLegible(plan) {
    const sizes = sizesOf(plan, table, columns);
    return columns.every((cards, index) => peekIn(sizes, index, cards.length) >= least);
  }
  return sizesOf([usual, ...tighter].find(isLegible) ?? tighter.at(-1), table, columns);
}

function sizesOf(arrangement, table, columns) {
  const { width } = arrangement;
  const card = { width, height: Math.round(width * CARD_HEIGHT) };
  const boxes = columnBoxes(arrangement, table, card, columns);
  const roomyPeek = (table.height / arrangement.rows - 2 * card.height) / 7;
  const easyPeek = Math.min(Math.max(roomyPeek, width * EASY_PEEK), width * WIDEST_PEEK);
  const isSmall = width < SMALL_CARD_PIXELS;
  const homes = foundationBoxes(arrangement, table, card, boxes);
  return { ...card, isSmall, easyPeek, columns: boxes, ...homes };
}

const fullIndex = (sizes) => (sizes.isSmall ? LARGE_INDEX : 1);
const indexPixels = (sizes) => sizes.width * INDEX_HEIGHT * fullIndex(sizes);

/** Return the scale of a card's index, which shrinks where less than this much of it shows. */
export const indexScale = (sizes, peek = Infinity) =>
  fullIndex(sizes) * Math.min(peek / indexPixels(sizes), 1);

const mostCovered = (columns) => Math.max(1, ...columns.map((cards) => cards.length - 1));

/** Return how many of `room` pixels go to the first of two rows. A lone card's row takes `lone`. */
function firstRowHeight({ width, isTight }, room, lone, rowsOfColumns) {
  const [above, below] = rowsOfColumns.map(mostCovered);
  if (isTight) {
    const [fans, least] = [room - 2 * lone, width * LEAST_FAN];
    return lone + Math.min(Math.max((fans * above) / (above + below), least), fans - least);
  }
  // The second row gives way only to a very long column.
  return Math.min(Math.max(lone + above * width * TIGHT_PEEK, room * 0.5), room * 0.6);
}

function columnBoxes(arrangement, table, { width, height }, columns) {
  const { rows, isTrayAbove } = arrangement;
  const across = Math.ceil(COLUMNS / rows);
  const pitch = width * PITCH;
  const breadth = table.width - (isTrayAbove ? 0 : width * SIDE_TRAY_WIDTH);
  const heading = NUMBER_PIXELS + width * TRAY_PADDING;
  const top = MARGIN_PIXELS + (isTrayAbove ? width * TRAY_HEIGHT : 0);
  const edges = [top, table.height];
  if (rows === 2) {
    const lone = heading + height + MARGIN_PIXELS;
    const inRows = [columns.slice(0, across), columns.slice(across)];
    edges.splice(1, 0, top + firstRowHeight(arrangement, table.height - top, lone, inRows));
  }

  return columns.map((_, index) => {
    const row = Math.floor(index / across);
    const inRow = Math.min(across, COLUMNS - row * across);
    const left = (breadth - (inRow - 1) * pitch - width) / 2;
    const y = edges[row] + heading;
    const foot = edges[row + 1] - MARGIN_PIXELS;
    const x = left + (index % across) * pitch;
    return { x, y, height: Math.max(foot - y, height + width * LEAST_FAN), row: row + 1 };
  });
}

function foundationBoxes({ isTrayAbove }, table, { width, height }, columns) {
  const across = isTrayAbove ? SUITS.length : SUITS.length / 2;
  const pitch = width * PITCH;
  const padding = width * TRAY_PADDING;
  const trayWidth = (across - 1) * pitch + width + 2 * padding;
  const tray = {
    x: isTrayAbove ? (table.width - trayWidth) / 2 : columns.at(-1).x + pitch + padding,
    y: isTrayAbove ? MARGIN_PIXELS : columns[0].y - padding,
    isAbove: isTrayAbove,
    width: trayWidth,
    height: (SUITS.length / across) * (height + padding) + padding,
  };
  const foundations = [...SUITS].map((_, index) => ({
    x: tray.x + padding + (index % across) * pitch,
    y: tray.y + padding + Math.floor(index / across) * (height + padding),
    height,
    row: 0,
  }));
  return { tray, foundations };
}

/** Return how much of each covered card shows. A column tightens as it grows. */
export function peekIn(sizes, index, cards) {
  const room = sizes.columns[index].height - sizes.height;
  return Math.min(sizes.easyPeek, room / Math.max(cards - 1, 1));
}

/** Return a card's corner, and how many cards lie under it. */
export function placeOf(sizes, columns, card) {
  const index = columnOf(columns, card);
  if (index < 0) {
    const { x, y } = sizes.foundations[SUITS.indexOf(card[1])];
    return { x, y, depth: rankOf(card) };
  }
  const { x, y } = sizes.columns[index];
  const depth = columns[index].indexOf(card);
  return { x, y: y + depth * peekIn(sizes, index, columns[index].length), depth };
}

/** Return the corner for a remark of some size under a column, or null if it would hide an index. */
export function placeOfRemark({ sizes, columns }, index, { width, height }, tableWidth) {
  const box = sizes.columns[index];
  const x = Math.max(Math.min(box.x + (sizes.width - width) / 2, tableWidth - width), 0);
  const isUnder = (other) =>
    other.row === box.row && other.x < x + width && other.x + sizes.width > x;
  const lastCards = columns.filter((column, at) => column.length && isUnder(sizes.columns[at]));
  const topOf = (column) => placeOf(sizes, columns, column.at(-1)).y;
  const highest = Math.max(...lastCards.map(topOf)) + indexPixels(sizes);
  const lowest = box.y + box.height - height;
  const y = Math.max(topOf(columns[index]) + sizes.height + MARGIN_PIXELS, highest);
  return highest <= lowest ? { x, y: Math.min(y, lowest) } : null;
}

export const spotOfColumn = (columns, index) =>
  columns[index].length ? { card: columns[index].at(-1) } : { emptyColumn: index + 1 };

/** Return the spot that lies at a point. logic/gestures.js says what a spot is. */
export function spotAt(sizes, columns, point) {
  const reach = (sizes.width * (PITCH - 1)) / 2; // a gap belongs to the nearer pile
  const isOn = ({ x, y }) =>
    point.x >= x - reach &&
    point.x <= x + sizes.width + reach &&
    point.y >= y &&
    point.y <= y + sizes.height;
  const foundation = sizes.foundations.findIndex(isOn);
  if (foundation >= 0) return { foundation: SUITS[foundation] };
  const card = columns.flat().findLast((each) => isOn(placeOf(sizes, columns, each)));
  if (card) return { card };
  const index = sizes.columns.findIndex(isOn);
  return index < 0 ? {} : spotOfColumn(columns, index);
}

const LEAST_OVERLAP = 0.2; // of a dragged card, for a drop to count
const NEARLY_AS_MUCH = 0.75; // a card that lies between two piles may be meant for either

/** Return the piles under a dragged card itself, wherever the pointer is, the nearest first. */
export function spotsUnder(sizes, columns, corner) {
  function share(box) {
    const across = sizes.width - Math.abs(corner.x - box.x);
    const down = Math.min(corner.y + sizes.height, box.y + box.height) - Math.max(corner.y, box.y);
    return (Math.max(across, 0) * Math.max(down, 0)) / (sizes.width * sizes.height);
  }
  function heightOf(index) {
    const { length } = columns[index];
    return Math.max(length - 1, 0) * peekIn(sizes, index, length) + sizes.height;
  }
  const piles = [
    ...sizes.columns.map((box, index) => ({
      box: { ...box, height: heightOf(index) },
      spot: spotOfColumn(columns, index),
    })),
    ...sizes.foundations.map((box, index) => ({ box, spot: { foundation: SUITS[index] } })),
  ];
  const most = Math.max(...piles.map(({ box }) => share(box)));
  return piles
    .filter(({ box }) => share(box) >= Math.max(LEAST_OVERLAP, most * NEARLY_AS_MUCH))
    .sort((a, b) => share(b.box) - share(a.box))
    .map(({ spot }) => spot);
}
