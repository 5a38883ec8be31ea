// Check that a line wins. This shares no code with the solver.

import { accepted } from "./acceptance.js";
import { readMoves } from "./notation.js";
import { trail } from "./rules.js";

const amount = (number, noun) => (number === 1 ? `1 ${noun}` : `${number} ${noun}s`);

export function replay(layout, moves, options) {
  const { columns, rules } = accepted(layout, options);
  const line = readMoves(moves);
  const left = trail(columns, line, rules).at(-1).flat().length;
  if (left) {
    const played = amount(line.length, "move");
    throw new Error(`the solution ends after ${played}, with ${amount(left, "card")} left`);
  }
  return line.length;
}
