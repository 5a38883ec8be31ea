// These are the functions of bakers-dozen.js, which bakers-dozen.d.ts describes.

import { accepted } from "./acceptance.js";
import { dealt } from "./dealers.js";
import { readMoves } from "./notation.js";
import { layoutOf } from "./rules.js";
import { ask } from "./solver/client.js";

export { replay } from "./replay.js";

export const deal = (id) => layoutOf(dealt(id).columns);

/** Return what the solver needs to know, whatever its job. */
const question = ({ columns, rules, nodeLimit }) => ({
  layout: layoutOf(columns),
  rules,
  nodeLimit,
});

export async function solve(layout, options) {
  const call = accepted(layout, options);
  return { id: call.id, ...(await ask("solve", question(call), call.short)) };
}

export async function rate(layout, options) {
  return ask("rate", question(accepted(layout, options)));
}

export async function hint(layout, moves = "", options = {}) {
  return ask("hint", question(accepted(layout, options)), readMoves(moves).join(" "));
}
