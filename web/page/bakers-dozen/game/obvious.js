// Moves that need no thought, and no solver.

import { FOUNDATION, after, isWon, objection, rankOf } from "../rules.js";

const exposed = (columns) => columns.map((column) => column.at(-1)).filter(Boolean);

/** Where an exposed card can go. The foundation comes first. */
export function targetsFor(columns, card) {
  return [FOUNDATION, ...exposed(columns)].filter((onto) => !objection(columns, `${card}>${onto}`));
}

/** The plays that win, lowest first, if nothing else is needed. Else null. */
export function finishingPlays(columns) {
  const plays = [];
  while (!isWon(columns)) {
    const [card] = exposed(columns)
      .filter((each) => !objection(columns, `${each}>${FOUNDATION}`))
      .sort((a, b) => rankOf(a) - rankOf(b));
    if (!card) return null;
    plays.push(`${card}>${FOUNDATION}`);
    columns = after(columns, plays.at(-1));
  }
  return plays;
}
