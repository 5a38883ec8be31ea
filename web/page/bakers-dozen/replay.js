// Check that a line wins. This shares no code with the solver.

import { readMoves, readPosition, readRules } from "./notation.js";
import { trail } from "./rules.js";

export function replay(layout, moves, options = {}) {
  const line = readMoves(moves);
  const left = trail(readPosition(layout).columns, line, readRules(options)).at(-1).flat().length;
  if (left)
    throw new Error(`the solution ends after ${line.length} moves, with ${left} cards left`);
  return line.length;
}
