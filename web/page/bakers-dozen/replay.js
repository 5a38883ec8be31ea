// Check that a line wins. This shares no code with the solver.

import { accepted } from "./acceptance.js";
import { played } from "./column-moves.js";

const amount = (number, noun) => (number === 1 ? `1 ${noun}` : `${number} ${noun}s`);

export function replay(layout, moves, options) {
  const { columns, line } = played(accepted(layout, options), moves);
  const left = columns.flat().length;
  if (left) {
    const length = amount(line.length, "move");
    throw new Error(`the solution ends after ${length}, with ${amount(left, "card")} left`);
  }
  return line.length;
}
