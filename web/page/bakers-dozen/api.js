// These are the functions of bakers-dozen.js, which bakers-dozen.d.ts describes.

import { layoutOf } from "./rules.js";
import { dealt } from "./dealers.js";
import { readMoves, readPosition, readRules } from "./notation.js";
import { ask } from "./solver/client.js";

export { replay } from "./replay.js";

const DEFAULT_NODE_LIMIT = 1_000_000;
const MAX_NODE_LIMIT = 1e12;

function checkedLimit(nodeLimit = DEFAULT_NODE_LIMIT) {
  if (Number.isInteger(nodeLimit) && nodeLimit >= 1 && nodeLimit <= MAX_NODE_LIMIT)
    return nodeLimit;
  throw new RangeError(`nodeLimit must be a whole number from 1 to ${MAX_NODE_LIMIT}`);
}

export const deal = (id) => layoutOf(dealt(id).columns);

/** Return what the solver needs to know, whatever its job. */
function question(columns, options) {
  const nodeLimit = checkedLimit(options.nodeLimit);
  return { layout: layoutOf(columns), rules: readRules(options), nodeLimit };
}

export async function solve(layout, options = {}) {
  const { id, columns } = readPosition(layout);
  return { id, ...(await ask("solve", question(columns, options), Boolean(options.short))) };
}

export async function rate(layout, options = {}) {
  return ask("rate", question(readPosition(layout).columns, options));
}

export async function hint(layout, moves = "", options = {}) {
  const { columns } = readPosition(layout);
  return ask("hint", question(columns, options), readMoves(moves).join(" "));
}
