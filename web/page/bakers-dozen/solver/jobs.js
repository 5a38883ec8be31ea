// Do what the solver is asked, and put its answer in the form that bakers-dozen.d.ts describes.

import { OUR_RULES } from "../rules.js";
import { loadKernel } from "./kernel.js";

const LOSS = { assumes: "no card may be taken back from a foundation" };
const NO_ADVICE = { move: null, mistake: null, lost_from_start: false, line: null };
const FROM_THE_START = 0;

const wordsOf = (answer) => (answer ? answer.split(" ") : []);

const JOBS = {
  solve(kernel, question, isShort) {
    const job = isShort ? "solveShort" : "solve";
    const { verdict, answer, report } = kernel.call(job, question);
    const { layout, rules } = question;
    const result = { verdict, nodes: report.nodes, solution: null, layout, moves: null };
    if (rules.game !== OUR_RULES.game) result.game = rules.game;
    if (rules.takeBack) result.take_back = true;
    if (rules.unburiedKings) result.unburied_kings = true;
    if (verdict !== "winnable") return result;
    const moves = wordsOf(answer).length;
    const win = { ...result, solution: answer, moves };
    if (!isShort) return win;
    const lowerBound = report.lower_bound;
    return { ...win, par: moves, par_lower_bound: lowerBound, shortest: moves === lowerBound };
  },

  rate(kernel, question) {
    const { verdict, report } = kernel.call("rate", question);
    if (verdict !== "winnable") return null;
    return { difficulty: report.difficulty, tier: kernel.tierOf(report.difficulty) };
  },

  hint(kernel, question, moves) {
    const { verdict, answer, report } = kernel.call("hint", question, moves);
    const [advice, words] = [{ verdict, ...NO_ADVICE }, wordsOf(answer)];
    if (verdict === "winnable") return { ...advice, move: words[0] ?? null, line: answer };
    if (!answer) return { ...advice, lost_from_start: report.move_number === FROM_THE_START };
    const [number, move, better] = words;
    return { ...advice, mistake: { number: Number(number), move, better } };
  },
};

let loading = null;

export async function work(job, [question, ...others]) {
  loading ??= loadKernel();
  const kernel = await loading.catch((error) => {
    loading = null; // the next job tries again
    throw error;
  });
  const result = JOBS[job](kernel, question, ...others);
  const isAssumed = result?.verdict === "unwinnable" && !question.rules.takeBack;
  return isAssumed ? { ...result, ...LOSS } : result;
}
