// Where the piles go, so that the whole table fits any screen. The foundations take a 14th column.

import { COLUMNS, SUITS } from "../rules.js";

const SLOTS = COLUMNS + 1;
const TALLNESS = 1.4;
const WIDEST = 104;
const GAP_SHARE = 0.09;
const LEAST_ROW = 3.2; // in card widths: room for a column of five at ease
const EASY_PEEK = 0.46;
const APART = 0.2; // the foundations from the columns
const MARGIN = 4; // for outlines

function plan(width, height, rows) {
  const across = SLOTS / rows;
  const rowHeight = height / rows;
  const slot = Math.min(
    width / (across + APART),
    rowHeight / LEAST_ROW / (1 - GAP_SHARE),
    WIDEST / (1 - GAP_SHARE),
  );
  return { across, rowHeight, slot };
}

/** One row of columns or two, whichever gives the larger cards. */
export function geometry(tableWidth, tableHeight) {
  const plans = [1, 2].map((rows) => plan(tableWidth, tableHeight - MARGIN, rows));
  const { across, rowHeight, slot } = plans[Number(plans[1].slot > plans[0].slot * 1.1)];
  const [width, gap] = [slot * (1 - GAP_SHARE), slot * GAP_SHARE];
  const left = (tableWidth - (across + APART) * slot + gap) / 2;
  const boxAt = (place) => ({
    x: left + (place % across) * slot,
    y: MARGIN + Math.floor(place / across) * rowHeight,
    height: rowHeight - gap,
  });
  const side = boxAt(COLUMNS);
  side.x += (APART * slot * 3) / 4;
  const homeStep = Math.min(width * TALLNESS + gap, rowHeight / SUITS.length);
  return {
    width,
    height: width * TALLNESS,
    columns: Array.from({ length: COLUMNS }, (_, place) => boxAt(place)),
    foundations: [...SUITS].map((_, place) => ({
      ...side,
      y: side.y + place * homeStep,
      height: homeStep - gap,
    })),
  };
}

/** How much of each covered card shows. A column tightens as it grows, and then its last card shrinks. */
export function spacing({ width, height }, box, cards) {
  const covered = Math.max(cards - 1, 1);
  const last = Math.min(height, Math.max(box.height - covered * width * 0.36, width * 0.6));
  return { peek: Math.min(width * EASY_PEEK, (box.height - last) / covered), last };
}
