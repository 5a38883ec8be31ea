// These are the functions of bakers-dozen.js, which bakers-dozen.d.ts describes.

import { accepted } from "./acceptance.js";
import { byColumn, played, waysToMake } from "./column-moves.js";
import { dealt } from "./dealers.js";
import { layoutOf } from "./rules.js";
import {
  findAnalysis,
  findHint,
  findRating,
  findSafeMoves,
  findSolution,
  movesOf,
} from "./solver/jobs.js";

export { newDeal } from "./new-deal.js";
export { replay } from "./replay.js";
export { dispose } from "./solver/client.js";

export const deal = (id) => layoutOf(dealt(id).columns);

export async function solve(layout, options) {
  return findSolution(accepted(layout, options));
}

export async function rate(layout, options) {
  return findRating(accepted(layout, options));
}

export async function hint(layout, moves = "", options = {}) {
  const question = accepted(layout, options);
  const { columns, line } = played(question, moves);
  const advice = await findHint(question, line);
  const columnMoves = advice.line === null ? null : byColumn(columns, movesOf(advice.line));
  return { ...advice, column_moves: columnMoves };
}

export async function analyze(layout, moves = "", options = {}) {
  const question = accepted(layout, options);
  const { columns, line } = played(question, moves);
  const analysis = await findAnalysis(question, line);
  const columnMoves = analysis.moves.flatMap(({ move, verdict }) =>
    waysToMake(columns, move).map((way) => ({ ...way, verdict })),
  );
  return { ...analysis, column_moves: columnMoves };
}

export function safeMoves(layout, moves = "", options = {}) {
  const question = accepted(layout, options);
  const { columns } = played(question, moves);
  return byColumn(columns, findSafeMoves(columns, question.rules));
}
