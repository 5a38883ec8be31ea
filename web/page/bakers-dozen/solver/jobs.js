// Do what the solver is asked. No line leaves here without a replay.

import { replay } from "../replay.js";
import { after, layoutOf } from "../rules.js";
import { Adviser } from "./hints.js";
import { loadKernel } from "./kernel.js";

const LOSS = { assumes: "no card may be taken back from a foundation" };

const JOBS = {
  solve(kernel, columns, nodeLimit, isShort) {
    const layout = layoutOf(columns);
    const result = { ...kernel.decide(layout, nodeLimit), layout, moves: null };
    if (result.solution === null) return result;
    result.moves = replay(columns, result.solution);
    if (!isShort) return result;
    const { solution, lowerBound } = kernel.shorten(layout, result.solution, true);
    const par = replay(columns, solution);
    const shortest = par === lowerBound;
    return { ...result, solution, moves: par, par, par_lower_bound: lowerBound, shortest };
  },

  hint(kernel, columns, moves, nodeLimit) {
    const advice = new Adviser(kernel, nodeLimit).advise(columns, moves);
    if (advice.line !== null) replay(moves.reduce(after, columns), advice.line);
    return advice;
  },
};

let loading = null;

export async function work(job, given) {
  loading ??= loadKernel();
  const kernel = await loading.catch((error) => {
    loading = null; // the next job tries again
    throw error;
  });
  const result = JOBS[job](kernel, ...given);
  return result.verdict === "unwinnable" ? { ...result, ...LOSS } : result;
}
